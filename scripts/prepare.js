// npm runs this before it packs the project, as it also does to install it from git.
import { buildIfStale } from './lib/build.js'
import { replaceLinkToClone } from './lib/git-install.js'
import { installPackages } from './lib/install.js'

installPackages()
buildIfStale()
replaceLinkToClone()

import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { fail, ROOT, say, shell } from './run.js'

const INPUTS = [
  'src',
  'resources',
  'package.json',
  'package-lock.json',
  'electron.vite.config.ts',
  'scripts/lib/bundle-plugins.js',
  'tsconfig.base.json',
]
const STAMP = join(ROOT, 'out', 'main', '.inputs')

const filesAt = (path) =>
  statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesAt(join(path, name))) : [path]

/** The same on every machine that has the same files. */
function hashOf(paths) {
  const names = paths
    .flatMap((path) => filesAt(join(ROOT, path)))
    .map((file) => relative(ROOT, file).replaceAll('\\', '/'))
  const hash = createHash('sha256')
  for (const name of names.filter((each) => !each.includes('/.')).sort())
    hash.update(name).update(readFileSync(join(ROOT, name)))
  return hash.digest('hex')
}

/** Tells two builds of one version apart, so that a coordinator and its workers run the same code. */
export const buildId = () => hashOf(['src/main', 'src/shared']).slice(0, 8)

export function build() {
  say('Building...')
  const inputs = hashOf(INPUTS)
  rmSync(STAMP, { force: true })
  if (!shell('electron-vite build --logLevel warn --ignoreConfigWarning')) fail('The build failed; its cause is above.')
  writeFileSync(STAMP, inputs)
}

export function buildIfStale() {
  if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== hashOf(INPUTS)) build()
}

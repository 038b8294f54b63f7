import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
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

function hashOfInputs() {
  const hash = createHash('sha256')
  for (const file of INPUTS.flatMap((input) => filesAt(join(ROOT, input)))) hash.update(file).update(readFileSync(file))
  return hash.digest('hex')
}

export function build() {
  say('Building...')
  const inputs = hashOfInputs()
  rmSync(STAMP, { force: true })
  if (!shell('electron-vite build --logLevel warn --ignoreConfigWarning')) fail('The build failed; its cause is above.')
  writeFileSync(STAMP, inputs)
}

export function buildIfStale() {
  if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== hashOfInputs()) build()
}

import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { changeFolder, targetOf } from '../../../src/main/desktop/folder-change'
import { Store } from '../../../src/main/store/store'
import { usualDataFolder } from '../../../src/main/store/usual-folder'
import { scratchFolder } from '../../support/engine'

const paths = vi.hoisted(() => ({}))
vi.mock('env-paths', () => ({ default: () => paths }))

async function withStore(folder, work) {
  const store = await Store.open(folder)
  const result = work(store)
  store.close()
  return result
}
const keyIn = (folder) => withStore(folder, ({ settings }) => settings.get('metricsKey'))

function write(file, text = '') {
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, text)
}

async function home() {
  const root = scratchFolder()
  Object.assign(paths, { data: join(root, 'data'), config: join(root, 'config') })
  await withStore(paths.data, ({ settings }) => settings.set('metricsKey', 'mine'))
  write(join(paths.data, 'certificates', 'ca.pem'), 'PEM')
  return { from: paths.data, to: join(root, 'data 2') }
}

test.each([
  ['an empty folder is used', '.DS_Store', '', false],
  ['a folder with other files gets one of ours', 'letter.txt', 'Feedwright', false],
  ['a data folder is recognised', 'feedwright.db', '', true],
  ['so is one of ours inside it', 'Feedwright/feedwright.db', 'Feedwright', true],
])('%s', async (_name, file, inner, holdsData) => {
  const { from, to } = await home()
  write(join(to, file))
  expect(targetOf(from, to)).toEqual({ folder: join(to, inner), holdsData })
})

test.each(['', 'certificates'])('the folder in use is refused, and so is its "%s"', async (inner) => {
  const { from } = await home()
  expect(() => targetOf(from, join(from, inner))).toThrow('in use, or inside it')
})

test.each([
  [true, 'mine'],
  [false, undefined],
])('a change with copies: %s leaves the old folder whole', async (copies, key) => {
  const { from, to } = await home()
  await changeFolder({ from, to, copies })
  expect([usualDataFolder(), await keyIn(to), await keyIn(from)]).toEqual([to, key, 'mine'])
  expect([to, from].map((folder) => existsSync(join(folder, 'certificates', 'ca.pem')))).toEqual([copies, true])
})

test.each([
  [true, 'holds data already'],
  [false, 'is damaged'],
])('a failed change with copies: %s changes nothing', async (copies, message) => {
  const { from, to } = await home()
  const foreign = 'No database. '.repeat(50)
  write(join(to, 'feedwright.db'), foreign)
  await expect(changeFolder({ from, to, copies })).rejects.toThrow(message)
  expect([usualDataFolder(), readFileSync(join(to, 'feedwright.db'), 'utf8')]).toEqual([from, foreign])
})

test('a chosen folder that has gone is an error, not an empty archive', async () => {
  const { from, to } = await home()
  await changeFolder({ from, to, copies: true })
  renameSync(to, `${to} unplugged`)
  expect(usualDataFolder).toThrow(`${to}, is not there`)
})

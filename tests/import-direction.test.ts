import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'

const TOP_TO_BOTTOM = 'desktop cli api demo scan learn analyze publish store web extract page'.split(' ')
const IMPURE = ['publish', 'store', 'web']
const folders = readdirSync('src/main', { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => entry.name)

const CASES = [
  ...folders.flatMap((from) => [
    ...TOP_TO_BOTTOM.map((to, rank) => [
      `main/${from}`,
      `../${to}/x`,
      rank >= TOP_TO_BOTTOM.indexOf(from) && !(['learn', 'analyze'].includes(from) && IMPURE.includes(to)),
    ]),
    [`main/${from}`, '../../shared/api', true],
    [`main/${from}`, '../../renderer/x', false],
    [`main/${from}`, 'electron', from === 'desktop'],
    ...['node:fs', 'node:fs/promises', 'node:net', 'node:https'].map((module) => [
      `main/${from}`,
      module,
      !['page', 'extract', 'learn', 'analyze'].includes(from),
    ]),
  ]),
  ['main/api/nested', '../../cli', false],
  ['main/page/nested', '../../web/nested/x', false],
  ['main/learn/nested', '../../web/site', true],
  ['main/page', 'fs', false],
  ['renderer', '../shared/api', true],
  ['renderer', '../main/page/x', false],
  ['renderer', 'electron', false],
  ['renderer', 'node:path', false],
  ['shared', 'zod', true],
  ['shared', '../main/page/x', false],
  ['shared', '../renderer/x', false],
  ['shared', 'electron', false],
  ['shared', 'node:path', false],
].map(([from, module, allowed], index) => ({ from, module, allowed, file: `case-${index}.ts` }))

const project = mkdtempSync(join(tmpdir(), 'feedwright-lint-'))
let report

beforeAll(() => {
  const config = JSON.parse(readFileSync('biome.json', 'utf8'))
  writeFileSync(join(project, 'biome.json'), JSON.stringify({ ...config, vcs: { enabled: false } }))
  for (const { from, module, file } of CASES) {
    const path = join(project, 'src', from, file)
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, `import { x } from '${module}'\n\nx()\n`)
  }
  const biome = resolve('node_modules/@biomejs/biome/bin/biome')
  const args = [biome, 'lint', '--reporter=github', '--max-diagnostics=none', 'src']
  report = spawnSync(process.execPath, args, { cwd: project, encoding: 'utf8' }).stdout
})
afterAll(() => rmSync(project, { recursive: true }))

test('every folder of src/main has its place in the order', () => {
  expect(TOP_TO_BOTTOM).toEqual(expect.arrayContaining(folders))
})

test('the linter refuses exactly the imports that point the wrong way', () => {
  expect(CASES.filter(({ file, allowed }) => report.includes(file) === allowed)).toEqual([])
})

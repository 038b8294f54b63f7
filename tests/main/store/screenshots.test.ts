import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { MOST_SCREENSHOTS, Screenshots } from '../../../src/main/store/screenshots'
import { scratchFolder } from '../../support/engine'

const problemOn = (url) => ({ code: 'step-failed', message: 'Step 1 failed.', fix: '', url })

test('a problem that recurs keeps one file, and only so many are kept', () => {
  const folder = scratchFolder()
  const screenshots = new Screenshots(folder)
  screenshots.keep(problemOn('/'), Buffer.from('old'))
  const { screenshot } = screenshots.keep(problemOn('/'), Buffer.from('new'))
  expect([String(screenshots.read(screenshot)), readdirSync(folder).length]).toEqual(['new', 1])
  for (let page = 0; page < MOST_SCREENSHOTS + 5; page++) screenshots.keep(problemOn(`/${page}`), Buffer.from('a'))
  expect(readdirSync(folder)).toHaveLength(MOST_SCREENSHOTS)
})

test('no other file is read, and a problem is told even if its picture cannot be kept', () => {
  const file = join(scratchFolder(), 'feedwright.db')
  writeFileSync(file, 'secrets')
  expect(new Screenshots(join(file, '..')).read(file)).toBeUndefined()
  expect(new Screenshots(file).keep(problemOn('/'), Buffer.from('a'))).toEqual(problemOn('/'))
})

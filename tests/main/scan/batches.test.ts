import { expect, test } from 'vitest'
import { inBatches } from '../../../src/main/scan/batches'

test.each([
  ['gathers what comes meanwhile', async (tasks) => tasks, ['a', 'b', 'c']],
  ['runs alone what a batch leaves', async (tasks) => tasks.slice(0, 1), ['a', 'b', 'c alone']],
  ['runs alone what fails together', () => Promise.reject(new Error('lost')), ['a alone', 'b alone', 'c alone']],
])('%s', async (_name, answer, expected) => {
  const batches = []
  const run = inBatches({
    together: (tasks) => batches.push(tasks) && answer(tasks),
    alone: async (task) => `${task} alone`,
  })
  expect(await Promise.all(['a', 'b', 'c'].map(run))).toEqual(expected)
  expect(batches).toEqual([['a'], ['b', 'c']])
})

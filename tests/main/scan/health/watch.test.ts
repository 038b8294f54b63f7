import fc from 'fast-check'
import { expect, test } from 'vitest'
import { isRaised, newWatch, observe } from '../../../../src/main/scan/health/watch'

const batchOf = (hits) => hits.map((isHit) => (isHit ? { url: 'https://gazette.example/n/1' } : undefined))

function watchAfter(...batches) {
  const watch = newWatch()
  for (const hits of batches) observe(watch, batchOf(hits), 0)
  return watch
}

const history = (every) => Array.from({ length: 100 }, (_, n) => n % every === every - 1)

test.each([
  ['never seen', 1000, 3],
  ['seen in one item of ten', 10, 9],
  ['seen in one of four', 4, 10],
])('a symptom %s raises an alarm at the right length of run', (_, every, run) => {
  const after = (count) => isRaised(watchAfter(history(every), ...Array(count).fill([true])))
  expect([after(run - 1), after(run)]).toEqual([false, true])
})

test('an alarm that passed by itself needs more evidence next time', () => {
  const burst = [[true], [true], [true]]
  expect(isRaised(watchAfter(history(1000), ...burst, [false, false], ...burst))).toBe(false)
})

test('whatever came before, a lasting break of a rare symptom is noticed and learns nothing', () => {
  fc.assert(
    fc.property(fc.array(fc.array(fc.boolean(), { maxLength: 3 }), { maxLength: 8 }), (scans) => {
      const watch = watchAfter(history(1000), ...scans, Array(20).fill(true))
      const { seen, hits } = watch
      observe(watch, batchOf(Array(500).fill(true)), 0)
      observe(watch, [], 0)
      expect([isRaised(watch), watch.seen, watch.hits]).toEqual([true, seen, hits])
    }),
    { seed: 1, numRuns: 50 },
  )
})

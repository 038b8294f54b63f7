import { expect, onTestFinished, test, vi } from 'vitest'
import { Slots } from '../../../src/main/scan/slots'

/** Scans that each hand the workers a page that is never done, or else only wait. */
function crowd(count, { isBusy, utilization = 0, siteOf = String, renderedCount = 0 }) {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] })
  const load = vi.spyOn(performance, 'eventLoopUtilization').mockReturnValue({ utilization })
  onTestFinished(() => {
    load.mockRestore()
    vi.useRealTimers()
  })
  const slots = new Slots({ run: () => new Promise(() => {}) })
  const started = []
  const joined = Array.from({ length: count }, (_, n) => {
    const slot = slots.join(siteOf(n), () => n < renderedCount)
    void slot.turn.then(() => started.push(n) && isBusy && slot.pool.run('listing', {}))
    return slot
  })
  return { started, joined }
}

test.each([
  ['are busy', { isBusy: true }, 16],
  ['only wait', { isBusy: false }, 128],
  ['keep this thread busy', { isBusy: false, utilization: 0.9 }, 16],
  ['wait for one site', { isBusy: false, siteOf: () => 'one' }, 4],
])('of 1,500 scans that %s, so many run at once', async (_, kind, count) => {
  const { started } = crowd(1500, kind)
  await vi.advanceTimersByTimeAsync(60_000)
  expect(started).toHaveLength(count)
})

test('scans that wait for a browser leave room for the others, which follow each other at once', async () => {
  const { started, joined } = crowd(1500, { isBusy: false, renderedCount: 1000 })
  await vi.advanceTimersByTimeAsync(60_000)
  expect([started.filter((n) => n < 1000).length, started.length]).toEqual([96, 128])
  joined[1000].leave()
  await Promise.resolve()
  expect(started.slice(128)).toEqual([1032])
})

test('a scan that is hurried goes first, and no timer outlasts the last scan', async () => {
  const { started, joined } = crowd(40, { isBusy: true })
  joined[30].hurry()
  joined[0].leave()
  await vi.advanceTimersByTimeAsync(1000)
  expect(started.slice(16)).toEqual([30])
  for (const slot of joined) slot.leave()
  expect(vi.getTimerCount()).toBe(0)
})

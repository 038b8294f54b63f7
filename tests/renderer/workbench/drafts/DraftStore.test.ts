import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { DraftStore } from '../../../../src/renderer/workbench/drafts/DraftStore'

const draft = (text) => ({ id: 'a', text, baseRevision: 1 })

function setUp() {
  const journal = new Map()
  const server = { isUp: true, received: [] }
  const open = (kept = []) =>
    new DraftStore(
      kept,
      {
        read: () => [...journal.values()],
        write: (change) => journal.set(change[0], change),
        erase: (id) => journal.delete(id),
      },
      async ([, sent]) => {
        await new Promise((resolve) => setTimeout(resolve, 10))
        if (!server.isUp) throw new Error('gone')
        server.received.push(sent?.text ?? null)
      },
    )
  return { journal, server, open }
}

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

test('a burst of typing is shown at its first key and its end, and sent once', async () => {
  const { journal, server, open } = setUp()
  const store = open()
  const shown = []
  store.subscribe(() => shown.push(store.snapshot().get('a').text))
  for (const text of ['x', 'xy', 'xyz']) store.type(draft(text))
  expect(store.get('a').text).toBe('xyz')
  await vi.runAllTimersAsync()
  expect([shown, server.received, journal.size]).toEqual([['x', 'xyz'], ['xyz'], 0])
})

test('a change made while another is on its way is sent after it', async () => {
  const { server, open } = setUp()
  const store = open()
  store.put(draft('x'))
  store.flush()
  await vi.advanceTimersByTimeAsync(5)
  store.discard('a')
  await vi.runAllTimersAsync()
  expect(server.received).toEqual(['x', null])
})

test('a draft is sent once the server is back', async () => {
  const { server, open } = setUp()
  server.isUp = false
  open().put(draft('x'))
  await vi.advanceTimersByTimeAsync(10_000)
  server.isUp = true
  await vi.runAllTimersAsync()
  expect(server.received).toEqual(['x'])
})

test('the next window takes up what the last could not send', async () => {
  const { server, open } = setUp()
  open().put(draft('newer'))
  vi.clearAllTimers()
  expect(
    open([draft('older')])
      .snapshot()
      .get('a').text,
  ).toBe('newer')
  await vi.runAllTimersAsync()
  expect(server.received).toEqual(['newer'])
})

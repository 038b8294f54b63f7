import { expect, test } from 'vitest'
import { keepConnected } from '../../../src/main/desktop/connection'

/** `others` are the answers to each look for a server. The app quits right after the event `quitAfter`. */
async function eventsOf(others, quitAfter) {
  const events = []
  const quitting = new AbortController()
  const record = (event) => {
    events.push(event)
    if (event === quitAfter) quitting.abort()
  }
  await keepConnected({
    find: async () => (others.length > 0 ? { url: others.shift() } : null),
    start: async () => {
      record('start')
      return { url: 'own', close: async () => record('close') }
    },
    onAddress: (url) => record(`open ${url}`),
    pollMs: 1,
    signal: quitting.signal,
  })
  return events
}

test.each([
  ['starts its own server, and closes it', [], 'open own', ['start', 'open own', 'close']],
  ['opens a running server, and leaves it running', ['a'], 'open a', ['open a']],
  ['takes over when that goes away', ['a', 'a', 'a'], 'open own', ['open a', 'start', 'open own', 'close']],
  ['follows a server that was restarted', ['a', 'b'], 'open b', ['open a', 'open b']],
  ['opens no window when told to quit while starting', [], 'start', ['start', 'close']],
])('the app %s', async (_name, others, quitAfter, expected) => {
  expect(await eventsOf(others, quitAfter)).toEqual(expected)
})

test('a server that cannot start is reported', async () => {
  const connected = keepConnected({
    find: async () => null,
    start: () => Promise.reject(new Error('newer database')),
    onAddress: () => {},
    pollMs: 1,
    signal: new AbortController().signal,
  })
  await expect(connected).rejects.toThrow('newer database')
})

import { expect, test } from 'vitest'
import { logScan, pauseSources } from '../../../src/main/scan/journal'
import { article, following, listing, savedSource } from '../../support/engine'

const [MINUTE_MS, DAY_MS] = [60_000, 86_400_000]
const DOWN = { state: 'broken', problems: [{ code: 'unreachable', message: 'Down.', fix: '' }], pagesRead: 0 }

async function loggedSource() {
  const site = await savedSource({ '/': listing('/a'), '/a': article('A') }, following())
  const { engine } = site
  const { key } = site.stored()
  return {
    ...site,
    key,
    scanAfter(waitMs, outcome = {}) {
      engine.clock.ms += waitMs
      logScan(engine, key, { state: 'ok', problems: [], added: 0, pagesRead: 1, ...outcome })
    },
    messages: () => engine.store.log.of(key).map(({ message }) => message),
  }
}

test.each([
  [
    'quiet scans share an entry across days',
    [[0], [DAY_MS], [DAY_MS]],
    ['3 scans read 3 pages and found nothing new.'],
  ],
  [
    'fruitful scans share one for a day',
    [[0, { added: 2 }], [MINUTE_MS], [MINUTE_MS, { added: 1 }], [DAY_MS, { added: 1 }]],
    ['A scan read 1 page and found 1 new item.', '3 scans read 3 pages and found 3 new items.'],
  ],
  [
    'news does not join days of silence',
    [[0], [DAY_MS], [MINUTE_MS, { added: 1 }]],
    ['A scan read 1 page and found 1 new item.', '2 scans read 2 pages and found nothing new.'],
  ],
  [
    'a change of state stands between them',
    [[0, DOWN], [MINUTE_MS, DOWN], [MINUTE_MS]],
    [
      'A scan read 1 page and found nothing new.',
      'Working again, after being broken.',
      '2 scans got nothing.',
      'Became broken.',
    ],
  ],
  ['an outage that may yet pass is not a lack of news', [[0, { isWaitingOut: true }]], ['A scan got nothing.']],
  ['nor is a site that asks for a rest', [[0, { state: 'throttled' }]], ['A scan got nothing.', 'Became throttled.']],
])('%s', async (_name, scans, expected) => {
  const { scanAfter, messages } = await loggedSource()
  for (const [waitMs, outcome] of scans) scanAfter(waitMs, outcome)
  expect(messages()).toEqual([...expected, 'Added.'])
})

test('a source that flaps for months has a bounded log, and keeps its revisions and repairs in it', async () => {
  const { engine, key, scanAfter, messages } = await loggedSource()
  engine.store.log.add(key, engine.now(), { level: 'info', kind: 'repair', message: 'Repaired.' })
  for (let day = 0; day < 200; day++) scanAfter(DAY_MS, day % 2 ? DOWN : {})
  expect(messages()).toHaveLength(122)
  expect(messages().slice(-2)).toEqual(['Repaired.', 'Added.'])
})

test('real scans, saves and pauses are logged', async () => {
  const { engine, scan, save, stored, messages } = await loggedSource()
  await scan()
  await save(following(), { title: 'Renamed' })
  for (const isPaused of [true, true, false]) pauseSources(engine, [stored()], isPaused)
  expect(messages()).toEqual([
    'Resumed.',
    'Paused.',
    'Revision 2 was saved.',
    'A scan read 2 pages and found 1 new item.',
    'Added.',
  ])
})

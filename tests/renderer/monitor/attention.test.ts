import { expect, test } from 'vitest'
import { concernsOf } from '../../../src/renderer/monitor/attention'

const row = (id, state, more = {}) => ({ id, state, since: null, problems: [], repair: null, remedy: 'edit', ...more })
const failing = (id, code, more = {}) => row(id, 'broken', { problems: [{ code, message: `${id} fails.` }], ...more })
const repair = (status) => ({ repair: { status, found: '2026-03-15', finding: 'It moved.' } })
const many = (count, make) => Array.from({ length: count }, (_, at) => make(`s${at}`, at))
const told = (sources) =>
  concernsOf(sources).map(({ kind, sources, sentence }) => `${kind} ${sources.length}: ${sentence}`)

test.each([
  [
    'working, new and paused sources need nobody',
    [row('a', 'ok'), row('b', 'new'), failing('c', 'x', { state: 'paused' })],
    [],
  ],
  [
    'the most pressing comes first',
    [
      failing('a', 'throttled', { state: 'throttled' }),
      failing('b', 'x', { state: 'degraded' }),
      row('c', 'ok', repair('applied')),
      failing('d', 'x', repair('proposed')),
      failing('e', 'x'),
    ],
    [
      'broken 1: e fails.',
      'proposed 1: New rules wait for your word. It moved.',
      'degraded 1: b fails.',
      'applied 1: The site changed, and new rules are in use. It moved.',
      'throttled 1: a fails.',
    ],
  ],
  [
    'a source that is broken after its repair says why',
    [row('a', 'broken', { ...repair('applied'), problems: [{ code: 'repaired' }, { code: 'x', message: 'Still.' }] })],
    ['broken 1: Still.'],
  ],
  [
    'a night offline is one entry, beside what else broke',
    [
      failing('a', 'no-links', { remedy: 'repair' }),
      ...many(1400, (id) => failing(id, 'unreachable', { remedy: 'scan' })),
    ],
    ['broken 1400: Their sites cannot be reached. This machine may have been offline.', 'broken 1: a fails.'],
  ],
  [
    'a repair that has not been dismissed hides no later fault',
    ['degraded', 'throttled'].map((state) => failing(state, 'x', { state, ...repair('applied') })),
    [
      'degraded 1: degraded fails.',
      ...many(2, () => 'applied 1: The site changed, and new rules are in use. It moved.'),
      'throttled 1: throttled fails.',
    ],
  ],
  [
    'the few of many sites that are down are one entry, however they fail, and the machine is not blamed',
    [
      ...many(100, (id) => row(id, 'ok')),
      ...['unreachable', 'unreachable', 'timed-out', 'error-page', 'http-status', 'proxy'].map((code) =>
        failing(code, code, { remedy: 'scan' }),
      ),
    ],
    ['broken 5: Their sites are down or cannot be reached. Scans keep trying.', 'broken 1: proxy fails.'],
  ],
  [
    'a wall is one cause, under whatever status',
    many(4, (id, at) => row(id, 'broken', { problems: [{ code: 'bot-challenge', status: at, message: id }] })),
    ['broken 4: Their sites show a check against robots.'],
  ],
  [
    'a sentence names its page once, unless that is the start',
    [
      ['Gone.', 'https://a.example/2'],
      ['Gone.', 'https://a.example/'],
      ['a.example is down.', 'https://a.example/2'],
    ].map(([message, url]) => row(url, 'broken', { start: 'https://a.example/', problems: [{ message, url }] })),
    ['broken 1: https://a.example/2: Gone.', 'broken 1: Gone.', 'broken 1: a.example is down.'],
  ],
  [
    'three are told apart, the latest first',
    many(3, (id, at) => failing(id, 'unreachable', { since: `2026-03-0${at + 1}` })),
    ['broken 1: s2 fails.', 'broken 1: s1 fails.', 'broken 1: s0 fails.'],
  ],
  [
    'faults of rules are one cause',
    many(4, (id, at) => failing(id, at % 2 ? 'no-links' : 'no-items', { remedy: 'repair' })),
    ['broken 4: Their rules no longer fit their sites.'],
  ],
  [
    'each HTTP status is a cause of its own',
    many(8, (id, at) =>
      row(id, 'broken', { problems: [{ code: 'http-status', status: at % 2, message: `HTTP ${at % 2}.` }] }),
    ),
    ['broken 4: HTTP 0.', 'broken 4: HTTP 1.'],
  ],
  ['another cause gives an instance', many(4, (id) => failing(id, 'x')), ['broken 4: For instance: s0 fails.']],
])('%s', (_name, sources, expected) => {
  expect(told(sources)).toEqual(expected)
})

test('an entry for many dates from the first of them', () => {
  const sources = many(5, (id, at) => failing(id, 'x', { since: `2026-03-0${((at + 2) % 5) + 1}` }))
  expect(concernsOf(sources)).toMatchObject([{ since: '2026-03-01' }])
})

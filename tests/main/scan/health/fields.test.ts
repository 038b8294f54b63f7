import { expect, test } from 'vitest'
import { DAY_MS, paper, storyPage } from './paper'

const links = Array.from(
  { length: 20 },
  (_, n) => `<a href="/t/${n}">Another tale of the harbour, number ${n}</a>`,
).join(' ')

test.each([
  ['a date rule misses', () => ({ day: null }), 'rule-missed'],
  ['every title is the site’s name', () => ({ title: 'Harbour Gazette' }), 'field-constant'],
  ['every date is one day long past', () => ({ day: '2020-01-01' }), 'field-constant'],
  ['texts are cut to a stub', (n) => ({ text: `Teaser ${n}` }), 'field-stub'],
  ['a price is a sentence', (n) => ({ price: `Add to basket ${'again '.repeat(n % 2)}` }), 'field-shape'],
  ['pages are lists of links', (n) => ({ day: null, text: `Topic ${n} ${links}` }), 'not-articles'],
])('evidence adds up, an item a scan, when %s', async (_, shown, code) => {
  const site = await paper()
  const seen = await site.days(5, (n) => ({ shown: shown(n) }))
  expect(seen.slice(0, 2).map((each) => each.split(' ')[0])).toEqual(['ok', 'ok'])
  expect(seen.at(-1)).toMatch(new RegExp(`^degraded.* ${code}`))
  expect(await site.verdict()).toBe(seen.at(-1))
  expect((await site.days(2)).map((each) => each.split(' ')[0])).toEqual(['degraded', 'ok'])
})

test('a sentence names the field and the day in full, in the source’s zone', async () => {
  const rules = { path: ['/', { css: '.news a' }], structure: { title: 'h1', content: '.story' } }
  const site = await paper(rules, { timezone: 'Pacific/Kiritimati' })
  await site.days(3, { day: null })
  expect(site.stored().problems[0]).toMatchObject({
    code: 'field-empty',
    message: '“published” has been empty since Sunday 29 March 2026; 100% of items had it before.',
  })
})

test('an odd item now and then raises no alarm', async () => {
  const site = await paper()
  expect(await site.days(1, { day: null })).toEqual(['ok rule-missed-some'])
  const seen = await site.days(24, (n) => (n % 6 === 0 ? { day: null, text: `Video ${n}` } : {}))
  expect(seen.filter((each) => !each.startsWith('ok'))).toEqual([])
})

test('a broken period does not become the normal, however long it lasts', async () => {
  const site = await paper()
  const seen = await site.days(40, (n) => ({ text: `Teaser ${n}` }))
  expect(new Set(seen.slice(3))).toEqual(new Set(['degraded field-stub']))
})

test('a harmless change is a note, and in the end the normal', async () => {
  const site = await paper()
  const seen = await site.days(22, { author: null })
  expect([...new Set(seen)]).toEqual(['ok', 'ok field-drift'])
  expect(seen.at(-1)).toBe('ok')
})

test.each([
  [
    'an edit of the rules',
    (site) => site.save({ path: ['/', { css: '.news a' }], structure: { content: '.story p' } }),
  ],
  ['a refresh', (site) => site.scan({}, { refresh: true })],
])('%s begins a new normal', async (_, accept) => {
  const site = await paper()
  const teasers = (n) => ({ text: `Teaser ${n}` })
  await site.days(30, teasers)
  await accept(site)
  expect(await site.days(4, teasers)).toEqual(['ok', 'ok', 'ok', 'ok'])
})

test('one new item is enough when stored articles have changed too, and the alarm ends when they change back', async () => {
  const site = await paper()
  site.design.article = (story) => storyPage({ ...story, day: null })
  expect(await site.days(1)).toEqual(['degraded rule-missed'])
  expect(await site.verdict()).toBe('degraded rule-missed')
  site.design.article = storyPage
  site.clock.ms += DAY_MS
  expect(await site.verdict()).toBe('ok')
})

test('dates that are all today are told from a busy day', async () => {
  const site = await paper()
  site.clock.ms += 9 * DAY_MS
  site.publish(3, { day: '2026-04-08' })
  expect(await site.verdict()).toBe('ok')
  site.clock.ms += 9 * DAY_MS
  site.design.article = (story) => storyPage({ ...story, day: '2026-04-20' })
  site.publish(3)
  expect(await site.verdict()).toBe('degraded field-changed')
})

test('a message that is read on every scan counts once, but a rule that stops fitting them all is seen at once', async () => {
  const site = await paper({ path: ['/'], structure: { items: 'li', title: 'a', published: 'i' } })
  const board = (dated) => (all) =>
    all
      .slice(0, 12)
      .map(({ path, title, day }) => `<li><a href="${path}">${title}</a>${dated(day)}</li>`)
      .join('')
  site.design.listing = board((day) => (day ? `<i>${day}</i>` : ''))
  await site.scan({}, { refresh: true })
  await site.days(1, { day: null })
  for (let scan = 0; scan < 5; scan++) expect(await site.verdict()).toBe('ok rule-missed-some')
  site.design.listing = board(() => '')
  expect(await site.verdict()).toBe('degraded rule-missed')
})

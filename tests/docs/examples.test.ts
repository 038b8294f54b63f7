import { expect, onTestFinished, test } from 'vitest'
import { startDemoSite } from '../../src/main/demo/site'
import { browse } from '../../src/main/scan/browse'
import { saveDraft, setSecret } from '../../src/main/scan/sources/catalogue'
import { sourceOrThrow } from '../../src/shared/source/read'
import { secretNames } from '../../src/shared/source/secrets'
import { TEXTS, testEngine } from '../support/engine'
import { blocksOf, PAGES } from './manual'
import { SECRET, serveExampleSite } from './sites'

const DEMO_ORIGIN = 'http://127.0.0.1:7342'
const TITLE = 'The ferry sails again'
const DAY = expect.stringMatching(/^2026-03-05/)
const STORY = { title: expect.stringContaining(TITLE), text: expect.stringContaining(TEXTS.ferry) }

const asConfigurator = (fragment) => `configurators:\n  - ${fragment.replaceAll('\n', '\n    ')}`
const asRule = (fragment) =>
  `timezone: UTC\n${asConfigurator(`path: [https://gazette.example/, { css: li.teaser }]\nstructure:\n  ${fragment}`)}`

/** For each page's examples in order: how many items it gives, one of them, and what makes a fragment whole. */
const EXPECTED = {
  'README.md': [{ count: 3, item: { ...STORY, text: TEXTS.ferry, published: DAY } }],
  'docs/browser.md': [{ count: 3, item: { author: 'Bo', text: TEXTS.market } }],
  'docs/dates.md': [{ count: 2, item: { published: '2026-03-05T09:30:00Z' }, complete: asRule }],
  'docs/feeds.md': [
    { count: 3, item: { title: TITLE, text: `In short: ${TITLE}.` } },
    { count: 3, item: STORY },
    { count: 3, item: { title: TITLE, author: null, fields: { duration: '12:30' } } },
    { count: 3, item: STORY },
  ],
  'docs/first-source.md': [
    { count: 8, item: { title: 'Herring return to the Sound after forty years', author: 'Harbour Desk' } },
  ],
  'docs/json.md': [
    {
      count: 3,
      item: {
        ...STORY,
        link: expect.stringMatching(/\/bulletin\/ferry$/),
        fields: { files: [expect.stringMatching(/^http.*\.pdf$/)] },
      },
    },
    { count: 2, item: { ...STORY, published: DAY } },
    { count: 3, item: STORY },
    { count: 3, item: { ...STORY, published: DAY } },
  ],
  'docs/logins.md': [{ count: 3, item: STORY }],
  'docs/source-file.md': [
    { count: 1, item: { title: 'Harbour Gazette' } },
    {
      count: 3,
      item: {
        title: TITLE,
        author: 'Ann Reed',
        published: DAY,
        text: TEXTS.ferry,
        fields: { price: 4.5, comments: [{ who: 'Bo', said: 'Well put.' }] },
      },
    },
    { count: 3, item: STORY },
    { count: 3, item: STORY },
    {
      count: 3,
      item: {
        title: TITLE,
        published: DAY,
        fields: { berths: ['A', 'B'], contact: { office: 'Quay', phone: '0123' } },
      },
    },
  ],
  'docs/teaching.md': [
    { count: 1, item: { title: 'Brass lamp', fields: { price: 49.9, maker: 'Holm' } } },
    { count: 2, item: { title: 'Mooring line' }, complete: asConfigurator },
  ],
}

const isPrometheus = (text) => text.startsWith('scrape_configs:')
const examples = PAGES.flatMap((page) =>
  blocksOf(page)
    .filter(({ language, text }) => (/^ya?ml$/.test(language) && !isPrometheus(text)) || /configurators"?:/.test(text))
    .map(({ text }, index) => ({ page, number: index + 1, text })),
)

async function onLoopback(text) {
  const name = /https:\/\/(\w+)\.example/.exec(text)?.[1]
  if (name) return text.replaceAll(`https://${name}.example`, await serveExampleSite(name))
  const demo = await startDemoSite({ port: 0 })
  onTestFinished(demo.close)
  return text.replaceAll(DEMO_ORIGIN, demo.origin)
}

test('the examples are those that are expected here', () => {
  expect(examples.map(({ page }) => page).sort()).toEqual(
    Object.entries(EXPECTED)
      .flatMap(([page, cases]) => cases.map(() => page))
      .sort(),
  )
})

test.for(examples)('example $number of $page gives its items', async ({ page, number, text: written }) => {
  const { count, item, complete = String } = EXPECTED[page][number - 1]
  const text = await onLoopback(complete(written))
  const source = sourceOrThrow(text)
  const engine = await testEngine()
  await saveDraft(engine, { id: 'example', text, baseRevision: null })
  for (const name of secretNames(source)) setSecret(engine.store, 'example', source, name, SECRET)

  const { items, problems } = await browse(engine, { id: 'example', source, limit: 20 })
  expect(problems).toEqual([])
  expect(items).toHaveLength(count)
  expect(items).toContainEqual(expect.objectContaining(item))
})

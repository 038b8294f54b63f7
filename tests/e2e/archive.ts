import { expect } from 'vitest'
import { HOUR_MS } from '../../src/shared/duration'
import { builtCommand } from '../support/cli'
import { serveSite, sourceText } from '../support/engine'
import { openWorkbench } from './harness'

const paragraphs = (...texts) => texts.map((text) => `<p>${text}</p>`).join('')

const STRIKE = paragraphs(
  'Crews of the Skerry Line ferry began a strike on Tuesday over winter pay, and every crossing to Norholm island was cancelled.',
  'Union convener Maren Tolliver said that deckhands had waited fourteen months for an answer from the company, which runs three vessels out of the north quay.',
  'Skerry Line called the walkout needless and offered talks on Friday. Islanders were told that medicines and post would go by lifeboat until the ferry strike ends.',
)
const WALKS = Array.from(
  { length: 30 },
  (_, at) => `Stage ${at} of the path follows the cliffs past gorse and old kilns.`,
)

/** Every text here is made up. An entry is its age in hours, its title, its content and its custom field. */
const SOURCES = {
  harbour: {
    settings: { title: 'Harbour <b>News</b>', tags: ['local'], language: 'en', filter: { exclude: ['sponsored'] } },
    entries: [
      [5, 'Ferry crews strike over winter pay', STRIKE],
      [
        24 * 9,
        'Walking the coast path',
        paragraphs(...WALKS, 'It ends where the <b>fer</b>ries tie up.', ...WALKS, 'Take the ferry home.'),
      ],
      [
        24 * 20,
        'Oars for sale &lt;img src=x&gt;',
        paragraphs('A pair of ash oars, hardly used, from the boathouse.'),
        40,
      ],
      [24 * 21, 'Sponsored: a ferry holiday', paragraphs('Book a cabin now, and wake up abroad.')],
    ],
  },
  wire: {
    settings: { title: 'Coast Wire', tags: ['world'], language: 'en' },
    entries: [[4, 'Skerry Line ferry halted by strike', STRIKE]],
  },
  courier: {
    settings: { title: 'Island Courier', tags: ['local'], language: 'en' },
    entries: [
      [
        3,
        'Norholm cut off as Skerry Line ferry crews strike',
        paragraphs(
          'Norholm island woke without a ferry on Tuesday, as Skerry Line crews went on strike in a dispute about winter pay.',
          'Shops on Norholm expect to run out of bread before the talks on Friday. Maren Tolliver, who speaks for the union, apologised to islanders but said the deckhands would strike until Skerry Line made an offer.',
        ),
      ],
    ],
  },
  mina: {
    settings: { title: 'صحيفة الميناء', tags: ['world'], language: 'ar' },
    entries: [
      [30, 'افتتاح سوق السمك الجديد', paragraphs('افتتح سوق السمك الجديد في الميناء صباح اليوم بحضور الصيادين.')],
    ],
  },
  port: {
    settings: { title: '港湾日报', tags: ['world'], language: 'zh' },
    entries: [[50, '新灯塔今天启用', paragraphs('港口的新灯塔今天正式启用，渔民们都来参观。')]],
  },
  tides: {
    settings: { title: 'Tide tables', language: 'en' },
    entries: Array.from({ length: 130 }, (_, at) => [
      24 * (30 + at),
      `Tide ${at}`,
      paragraphs(`High water at buoy ${at}.`),
    ]),
  },
}

const STRUCTURE = {
  items: 'article',
  title: 'h2',
  link: { css: 'h2 a', attr: 'href' },
  published: { css: 'time', attr: 'datetime' },
  content: '.text',
  fields: { price: { css: '.price', type: 'number' } },
}

/** Goes to the Archive, and names its parts. */
export async function showArchive(ui: Awaited<ReturnType<typeof openWorkbench>>) {
  const { page } = ui
  await page.getByRole('navigation').getByRole('button', { name: 'Archive' }).click()
  const list = page.getByRole('listbox', { name: 'Results' })
  const rows = list.getByRole('option')
  const item = page.getByRole('region', { name: 'Item', exact: true })
  const frame = item.frameLocator('iframe')
  return {
    list,
    rows,
    item,
    frame,
    box: page.getByRole('searchbox', { name: 'Search the archive' }),
    histogram: page.getByRole('slider', { name: 'Items over time' }),
    total: () => page.getByLabel('Matches', { exact: true }).innerText(),
    titles: () => rows.locator('.hit-title').allInnerTexts(),
    chips: () => page.locator('.filter-chip bdi').allInnerTexts(),
    reading: () => item.getByRole('heading').first().innerText(),
    facet: (title: string, name: string) => page.getByRole('group', { name: title }).getByRole('button', { name }),
    /** The highlighted words in the content. */
    matches: (name = 'match') =>
      frame.locator('body').evaluate((_, name) => [...(CSS.highlights.get(name) ?? [])].map(String), name),
  }
}

/** The Archive over six scanned sources, with a copy, a story, a filtered item and three scripts. */
export async function startArchive() {
  const startMs = Date.now()
  const sources = structuredClone(SOURCES)
  const pageOf = (id) => () =>
    sources[id].entries
      .map(
        ([hours, title, content, price], at) =>
          `<article><h2><a href="/${id}/${at}">${title}</a></h2><time datetime="${new Date(startMs - hours * HOUR_MS).toISOString()}"></time>
           <div class="text">${content}</div>${price ? `<i class="price">${price}</i>` : ''}</article>`,
      )
      .join('')
  const ids = Object.keys(sources)
  const site = await serveSite({ ...Object.fromEntries(ids.map((id) => [`/${id}`, pageOf(id)])), '/harbour/0': STRIKE })
  const feedwright = builtCommand()
  const files = ids.map((id) =>
    feedwright.file(
      `${id}.json`,
      sourceText(site.origin, { path: [`/${id}`], structure: STRUCTURE }, sources[id].settings),
    ),
  )
  expect(await feedwright.run('add', ...files)).toMatchObject({ code: 0 })
  await feedwright.run('scan')
  const ui = await openWorkbench((await feedwright.serve('--port', '0')).address)
  await ui.page.setViewportSize({ width: 1280, height: 720 })
  return { sources, site, feedwright, ui, archive: await showArchive(ui) }
}

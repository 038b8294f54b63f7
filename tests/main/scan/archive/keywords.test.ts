import fc from 'fast-check'
import { expect, test } from 'vitest'
import { countTerms } from '../../../../src/main/scan/archive/counting'
import { ARTICLES, told } from '../../../support/articles'
import { testEngine } from '../../../support/engine'
import { archiveOf } from '../../../support/search'

async function keywordsOf(...items) {
  const { store, seqs } = await archiveOf(items)
  return store.feeds.bySeq(seqs).at(-1).keywords
}

test.each([
  [
    'English, a name in full',
    told(ARTICLES.ferry),
    ['ferry', 'Morwenna', 'propeller'],
    ['the', 'after', 'Monday', 'ferri'],
  ],
  [
    'Russian, in the shortest form',
    {
      title: 'Ремонт моста окончен',
      text: 'Жители ждали моста с января. Теперь мост снова открыт, и инженер Анна Ветрова довольна мостом. По словам Ветровой, всё в порядке.',
    },
    ['мост', 'Анна Ветрова'],
    ['моста', 'снова', 'и'],
  ],
  [
    'Chinese',
    { title: '港口恢复运营', text: '港口的维修已经完成。工程师说，港口的码头也进行了维修，居民都很高兴。' },
    ['港口', '维修'],
    ['的', '也', '都'],
  ],
  [
    'Japanese',
    {
      title: 'フェリーが運航を再開',
      text: '島のフェリーは修理を終えました。フェリーの運航は一月から止まっていました。',
    },
    ['フェリー', '運航'],
    ['の', 'ました'],
  ],
  [
    'Korean, without particles',
    { title: '여객선 운항 재개', text: '섬의 여객선이 수리를 마쳤다. 주민들은 여객선을 오래 기다렸다.' },
    ['여객선'],
    ['여객선이', '마쳤다'],
  ],
  [
    'Thai',
    { title: 'รัฐบาลสร้างสะพาน', text: 'รัฐบาลจะสร้างสะพานในปีหน้า และสะพานจะช่วยให้ประชาชนเดินทางสะดวก' },
    ['รัฐบาล'],
    ['และ', 'จะ'],
  ],
  [
    'no address or number',
    {
      title: 'Lantern sale',
      text: 'Every lantern is 2026 pence at https://shop.example/qqz and https://shop.example/qqz today.',
    },
    ['lantern'],
    ['https', 'qqz', '2026'],
  ],
  [
    'a summary where there is no text',
    { summary: 'The lighthouse has a new lamp, and the lighthouse keeper is glad.' },
    ['lighthouse'],
    ['the'],
  ],
])('the keywords of an archive’s first item: %s', async (_, item, wanted, unwanted) => {
  const keywords = await keywordsOf(item)
  expect(wanted.filter((word) => !keywords.some((keyword) => keyword.includes(word)))).toEqual([])
  expect(keywords.filter((keyword) => unwanted.includes(keyword))).toEqual([])
})

test('a word that the archive is full of gives way, in its own language only', async () => {
  const item = { title: 'Marina', text: 'The marina has a new crane. It is the first at this marina.', language: 'en' }
  const many = (text, language) => Array.from({ length: 100 }, (_, at) => ({ text: `${text} ${at}`, language }))
  expect((await keywordsOf(...many('Die Marina ist heute nicht geöffnet, weil', 'de'), item))[0]).toBe('marina')
  expect((await keywordsOf(...many('There is news from the marina', 'en'), item))[0]).toBe('crane')
})

test('any text is analysed, and its keywords stand in it', async () => {
  const { store, add, connection } = await archiveOf()
  const piece = fc.oneof(
    fc.string({ unit: 'grapheme', maxLength: 6 }),
    fc.constantFrom(' ', '-', ': ', 'Ann ', '渡轮', '://', '\n'),
  )
  const text = fc.array(piece, { maxLength: 40 }).map((pieces) => pieces.join('').replaceAll('\u00ad', ''))
  const items = fc.sample(fc.record({ title: text, text }), { seed: 1, numRuns: 150 })
  for (const { title, text, keywords } of store.feeds.bySeq(await add(items)))
    expect((keywords ?? []).filter((keyword) => !keyword || !`${title}\n${text}`.includes(keyword))).toEqual([])
  expect(connection.prepare('SELECT message FROM log').all()).toEqual([])
})

test('two processes keep one count, through a snapshot and a restart', async () => {
  const one = await testEngine()
  const open = async () => (await testEngine({ folder: one.folder })).store
  const other = await open()
  const add = (store, count) => countTerms(store, 'en', Array(count).fill(Uint32Array.of(7)))
  add(one.store, 5)
  add(other, 2500)
  add(other, 1)
  expect([add(one.store, 1), add(await open(), 0)].map((counts) => [counts.items, counts.of(7), counts.of(8)])).toEqual(
    [
      [2507, 2507, 0],
      [2507, 2507, 0],
    ],
  )
})

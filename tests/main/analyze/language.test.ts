import fc from 'fast-check'
import { expect, test } from 'vitest'
import { languageOf } from '../../../src/main/analyze/language'
import { ARTICLES, told } from '../../support/articles'

const TEXTS = {
  en: told(ARTICLES.ferry).text,
  de: 'Die Fähre fährt ab Montag wieder, nachdem die Werft beide Wellen ersetzt hat. Für die Bewohner der Insel ist das eine große Erleichterung.',
  uk: 'Пором знову вирушить у понеділок, оскільки інженери замінили обидва вали. Мешканці острова чекали на це з січня.',
  no: 'Fergen går igjen fra mandag etter at verftet har byttet begge akslene. Øyboerne har ikke hatt noen mulighet til å få med seg bilen.',
  ja: '島のフェリーは修理を終え、月曜日から運航を再開することになりました。',
  zh: '岛上的渡轮经过维修，将于星期一恢复运营，居民们都很高兴。',
  th: 'เรือข้ามฟากจะกลับมาให้บริการอีกครั้งในวันจันทร์หลังจากซ่อมเสร็จแล้ว',
  id: 'Kapal feri akan kembali berlayar pada hari Senin karena perbaikan sudah selesai, dan warga pulau bisa membawa mobil mereka.',
  ms: 'Feri itu akan belayar semula pada hari Isnin kerana kerja pembaikan sudah selesai, dan penduduk pulau boleh membawa kereta mereka.',
  zu: 'Umphathi uthe ukuthi isikebhe sizobuya ngoMsombuluko, kodwa abantu bakhathazeke kakhulu futhi bafuna ukuthi silungiswe kahle ukuze bahambe uma befuna.',
  cy: 'Bydd y fferi yn hwylio eto ddydd Llun ar ôl i beirianwyr drwsio’r llong yn y doc sych, meddai’r capten wrth drigolion yr ynys.',
}
const item = (text, title = null) => ({ title, summary: null, text })

test.each(Object.entries(TEXTS).filter(([code]) => code !== 'cy'))(
  '%s is found with no declaration, and against a wrong one',
  async (code, text) => {
    expect(await languageOf(item(text), null)).toBe(code)
    expect(await languageOf(item(text), code === 'en' ? 'de-DE' : 'en-US')).toBe(code)
  },
)

test.each([
  ['a right declaration keeps its region', item(TEXTS.de), 'de-AT', null, 'de-AT'],
  ['a written standard is the language', item(TEXTS.no), 'nb-NO', null, 'nb-NO'],
  ['a neighbouring language is told apart', item(TEXTS.uk), 'ru', null, 'uk'],
  ['a declared language that the detector lacks stands', item(TEXTS.cy), 'cy', null, 'cy'],
  ['a few words do not overrule a declaration', item(null, 'Tesla Model Y'), 'de', null, 'de'],
  ['a few words in another script do', item(null, 'Новый мост открыт'), 'en', null, 'ru'],
  [
    'a quotation does not bear out a declaration in another script',
    item(`Стаття «What can we do about the ferry?» вийшла вчора. ${TEXTS.uk} Квитки продаватимуть щодня.`),
    'en-GB',
    null,
    'uk',
  ],
  ['Chinese characters may be Japanese', item(null, '東京都知事選挙'), 'ja', null, 'ja'],
  ['a declaration of no language gives way', item(TEXTS.de), 'zxx', null, 'de'],
  ['the operator wins', item(TEXTS.de), 'de', 'fr', 'fr'],
  ['digits have no language', item('12 345'), null, null, null],
])('%s', async (_, written, declared, chosen, expected) => {
  expect(await languageOf(written, declared, chosen)).toBe(expected)
})

test('any text gets a tag or none', () =>
  fc.assert(
    fc.asyncProperty(
      fc.string({ unit: 'binary' }),
      fc.constantFrom(null, 'en', 'und', 'sr-Latn'),
      async (text, declared) => {
        expect((await languageOf(item(text), declared)) ?? 'no').toMatch(/^[a-z]{2,3}(-\w+)?$/)
      },
    ),
    { seed: 1, numRuns: 60 },
  ))

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { checkQuery, latestMatching, matching } from '../../../../src/main/scan/archive/matching'
import { archiveOf } from '../../../support/search'

const LEADS = {
  en: 'The council said that it was told of this by the port.',
  de: 'Der Rat hat sich nicht mit dem Plan befasst, und das ist auch gut.',
  fr: 'Le conseil est dans une salle pour les fêtes avec le maire.',
  es: 'El consejo y los vecinos hablaron con el alcalde por la tarde.',
  ru: 'Он сказал, что это было известно, и они ушли из зала.',
  uk: 'Він сказав, що це було відомо, і вони пішли з залу.',
}

async function finds(typed, written, language, label = language) {
  const { store, seqs } = await archiveOf([{ text: `${LEADS[language] ?? ''} ${written}`, language: label }])
  return matching(store, { text: typed }, seqs).length === 1
}

test.each([
  ['en', 'running', 'She runs daily'],
  ['en', 'ferry', 'Two FERRIES'],
  ['en', 'John’s', 'John left'],
  ['en', 'john', "John's boat"],
  ['en', "O'Brien", 'O’Brien'],
  ['en', 'cafe', 'cafés'],
  ['en', 'ＢＲＩＤＧＥ', 'bridges'],
  ['en', 'office', 'ｏｆﬁces'],
  ['en', 'harbour', 'har\u00adbours'],
  ['en', 'Mueller', 'Müller'],
  ['en', 'Müller', 'Mueller'],
  ['en', 'Haus', 'Häuser'],
  ['en', 'Москва', 'Москвы'],
  ['en', 'Lodz', 'Łódź'],
  ['en', 'covid-19', 'COVID 19'],
  ['en', '"swing bridge"', 'swing bridges'],
  ['en', 'universit*', 'universities'],
  ['en', 'running*', 'running'],
  ['en', '"swing bridge*"', 'swing bridges'],
  ['en', '"swing bri"*', 'swing bridges'],
  ['de', 'Haus', 'Häusern'],
  ['de', 'haeuser', 'Haus'],
  ['de', 'Strasse', 'Straßen'],
  ['de', 'STRAẞE', 'Strassen'],
  ['de', 'zeitungen', 'Zeitung'],
  ['fr', 'election', 'les élections'],
  ['fr', 'l’état', 'des États'],
  ['fr', 'etats', "l'État"],
  ['fr', 'cheval', 'chevaux'],
  ['fr', 'manger', 'mangées'],
  ['fr', 'mangees', 'manger'],
  ['fr', 'premiere', 'premiers'],
  ['fr', 'oeuvres', 'œuvre'],
  ['fr', 'élections', 'e\u0301lection'],
  ['es', 'informacion', 'informaciones'],
  ['es', 'canciones', 'canción'],
  ['es', 'comer', 'comían'],
  ['es', 'comerá', 'comiendo'],
  ['es', 'nino', 'niños'],
  ['ru', 'выборы', 'выборах'],
  ['ru', 'елка', 'ёлками'],
  ['ru', 'ёлки', 'елку'],
  ['ru', 'замок', 'за\u0301мок'],
  ['ru', 'iphone', 'iPhones'],
  ['ru', '"новый мост"', 'нового моста'],
  ['ru', '"новый iPhone"', 'нового iPhone'],
  ['ru', 'Київ', 'Києва'],
  ['uk', 'вибори', 'виборах'],
  ['uk', "м'ясо", 'мʼяса'],
  ['uk', 'мясо', 'м’ясом'],
  ['uk', '"Верховна Рада"', 'Верховної Ради'],
  ['uk', 'Львів', 'у Львові'],
  ['zh', '北京', '我们在北京大学读书。'],
  ['zh', '北京大学', '我们在北京大学读书。'],
  ['zh', '书', '我们在北京大学读书。'],
  ['zh', '京', '我们在北京大学读书。'],
  ['zh', 'iPhone手机', '新款iPhone手机壳'],
  ['zh', '5月', '今年５月份'],
  ['ja', '東京', '明日は東京都で雨です。'],
  ['ja', 'ｺｰﾋｰ', 'アイスコーヒーを飲む'],
  ['ko', '서울', '서울에서 비가 온다'],
  ['th', 'กรุงเทพ', 'ฝนตกที่กรุงเทพมหานคร'],
  ['ar', 'حكومة', 'وقالت والحُكومة'],
  ['ar', 'الحكومة', 'حكومة جديدة'],
  ['ar', 'احمد', 'أحمد'],
  ['he', 'ממשלה', 'הודעה והממשלה'],
  ['he', 'שלום', 'שָׁלוֹם'],
  ['he', 'צה"ל', 'דובר צה״ל'],
  ['hi', 'सरकार', 'नई सरकार बनी'],
])('in %s, %s finds %s', async (language, typed, written) => {
  expect(await finds(typed, written, language)).toBe(true)
})

test.each([
  ['en', 'news', 'a new bridge'],
  ['en', 'Paris', 'below par'],
  ['en', 'universit*', 'the universe'],
  ['en', '"bridge swing"', 'swing bridge'],
  ['en', '"swing bridge"', 'swing the bridge'],
  ['en', 'all', 'nothing'],
  ['ru', 'мой', 'мои\u0308ва'],
  ['zh', '京都', '去北京。都来了'],
  ['zh', '京北', '北京'],
  ['ja', 'かき', 'がき'],
  ['hi', 'कम', 'काम'],
])('in %s, %s does not find %s', async (language, typed, written) => {
  expect(await finds(typed, written, language)).toBe(false)
})

test.each([
  ['a text under a wrong label', 'Kind', 'Kindern', 'de', 'en'],
  ['Ukrainian that is labelled Russian', 'дорога', 'дорогою', 'uk', 'ru'],
  ['a few words that show no language', 'Kind', 'Kindern helfen', 'none', 'en'],
  ['a passage in another language', 'Zeitung', `${LEADS.de} Zeitungen`, 'en', 'en'],
])('word forms are found in %s', async (_name, typed, written, language, label) => {
  expect(await finds(typed, written, language, label)).toBe(true)
})

const ITEMS = [
  { title: 'Ferry sails', text: 'The ferry and the bridge.', author: 'Ann Reed', published: '2026-01-10T00:00:00Z' },
  { title: 'Bridge opens', text: 'The tolls on it rise.', source: 'post', published: '2026-02-10T01:00:00+02:00' },
  { title: 'Markt', text: 'Der Markt ist an der bridge.', language: 'de-AT', source: 'blatt', skip: 20_000 },
  { title: 'Tolls', summary: 'A lighthouse', categories: ['Sport'], fields: { posts: [{ said: 'anchor chain' }] } },
  { title: 'Bridge advert', hiddenReason: 'the filter excludes “advert”' },
].map((item) => ({ language: 'en', ...item }))

async function archive() {
  const made = await archiveOf(ITEMS, { gazette: ['Local News'], post: ['local news', 'daily'] })
  made.connection.exec("INSERT INTO rubrics (name) VALUES ('Transport')")
  made.connection.prepare('INSERT INTO item_rubrics (item, rubric) VALUES (?, 1)').run(made.seqs[1])
  return made
}

test.each([
  ['', [0, 1, 2, 3]],
  ['ferry bridge', [0]],
  ['ferry AND bridge', [0]],
  ['ferry OR tolls', [0, 1, 3]],
  ['ferry OR tolls bridge', [0, 1]],
  ['(ferry OR markt) bridge', [0, 2]],
  ['bridge NOT ferry', [1, 2]],
  ['bridge -ferry -"tolls on"', [2]],
  ['NOT bridge', [3]],
  ['NOT NOT ferry', [0]],
  ['ferry OR NOT bridge', [0, 3]],
  ['-(ferry OR tolls)', [2]],
  ['ferry - bridge!', [0]],
  ['(ferry OR "tolls on', [0, 1]],
  ['«the bridge»', [0]],
  ['title:bridge', [1]],
  ['title:"ferry sail"', [0]],
  ['title:"sails ferry"', []],
  ['title:opens*', [1]],
  ['title:(ferry OR toll*)', [0, 3]],
  ['author:"ann reed"', [0]],
  ['author:ferry', []],
  ['reed', [0]],
  ['lighthouse sport "anchor chain"', [3]],
  ['"sport anchor"', []],
  ['source:POST', [1]],
  ['source:"The post" source:blatt', [1, 2]],
  ['source:nowhere', []],
  ['-source:gazette', [1, 2]],
  ['tag:"local news" bridge', [0, 1]],
  ['lang:de', [2]],
  ['rubric:transport', [1]],
  ['-rubric:transport bridge', [0, 2]],
  ['rubric:transport OR ferry', [0, 1]],
  ['rubric:none', []],
  ['after:2026-02', [1, 2, 3]],
  ['before:2026-02-10', [0, 1]],
  ['before:2026-01-10', []],
  ['before:2026-02 OR markt', [0, 2]],
  [{ text: 'bridge', sources: ['post', 'blatt'], languages: ['en'] }, [1]],
  [{ text: '', tags: ['daily'], rubrics: ['Transport'] }, [1]],
  [{ text: '', from: '2026-01-10T00:00:00.000Z', to: '2026-02-09T23:00:00Z' }, [0]],
  [{ text: 'bridge', standing: 'filtered' }, [4]],
  [{ text: '', standing: 'filtered' }, [4]],
])('%j matches items %j', async (typed, expected) => {
  const { store, seqs } = await archive()
  const query = typeof typed === 'string' ? { text: typed } : typed
  const wanted = expected.map((at) => seqs[at])
  expect(matching(store, query, seqs)).toEqual(wanted)
  expect(latestMatching(store, query, 10)).toEqual(wanted.toReversed())
})

test('an item that has not arrived is matched, but not listed', async () => {
  const { store, add } = await archiveOf()
  const seqs = await add([{ title: 'Ferry' }], { arrives: false })
  expect(matching(store, { text: 'ferry' }, seqs)).toEqual(seqs)
  expect(latestMatching(store, { text: 'ferry' }, 5)).toEqual([])
})

test.each([
  ['ferry OR', 'Nothing follows “OR”'],
  ['lang:german', 'is not a language’s code'],
  ['AND ferry', 'AND needs a word on each side'],
  ['ferry)', 'has no “(”'],
  ['()', 'Nothing follows “(”'],
  ['source:', 'Nothing follows “source:”'],
  ['tag:(a OR b)', 'takes one value'],
  ['after:yesterday', 'is not a date'],
  ['after:2026-02-30', 'is not a date'],
  ['f*', 'too many words'],
  ['wom*n', 'not at the end'],
  ['?! 🙂', 'no word to look for'],
  ['('.repeat(40), 'nested over'],
  ['a '.repeat(65), 'over 64 words'],
  ['a'.repeat(1001), 'over 1000 characters'],
])('%s is refused', (text, message) => {
  expect(() => checkQuery({ text })).toThrow(message)
})

test('any text is a query or gets a message', async () => {
  const { store, seqs } = await archive()
  const signs = [...'()"\'*-:^+{}_\\ \0’北ーﷺ½\u0301\u0640\ud800', 'AND', 'OR', 'NOT', 'NEAR', 'ferry', 'ﾞ']
  const names = ['title:', 'source:', 'tag:', 'lang:', 'rubric:', 'after:', 'before:2026']
  const piece = fc.oneof(
    fc.constantFrom(...signs, ...names),
    fc.constant(' '),
    fc.string({ unit: 'binary', maxLength: 3 }),
  )
  const outcomes = new Set()
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 14 }), (pieces) => {
      try {
        matching(store, { text: pieces.join('') }, seqs)
        outcomes.add('ran')
      } catch (error) {
        if (!error.problem?.fix) throw error
        outcomes.add(error.problem.code)
      }
    }),
    { seed: 7, numRuns: 1500 },
  )
  expect(outcomes).toEqual(new Set(['ran', 'wrong-query']))
})

import { DAY_MS, END_MS, pick, SOURCES, seeded, TAGS, WORDS } from './corpus.js'

const random = seeded(30)
const SPACED = ['en', 'en', 'de', 'fr', 'es', 'ru', 'uk']
const between = (least, most) => Math.floor(least * (most / least) ** random())
const anyOf = (count) => Math.floor(random() * count)

const word = (code, least, most) => WORDS[code][between(least + 1, most + 1) - 1]
const veryCommon = (code) => word(code, 0, 20)
const common = (code) => word(code, 20, 2000)
const rare = (code) => word(code, 20_000, 100_000)
const anyWord = (code) => pick(random, [veryCommon, common, rare])(code)
const wordOrNone = (code) => (random() < 0.25 ? '' : anyWord(code))

function period() {
  const fromMs = END_MS - between(2, 365) * DAY_MS
  return { from: new Date(fromMs).toISOString(), to: new Date(fromMs + between(1, 30) * DAY_MS).toISOString() }
}

/** Each kind gives a new query whenever it is called, so that no timed search repeats another. */
const KINDS = {
  'very common word': (code) => ({ text: veryCommon(code) }),
  'common word': (code) => ({ text: common(code) }),
  'rare word': (code) => ({ text: rare(code) }),
  'two or three words': (code) => ({ text: `${anyWord(code)} ${common(code)} ${random() < 0.5 ? anyWord(code) : ''}` }),
  OR: (code) => ({ text: `${common(code)} OR ${anyWord(code)}` }),
  NOT: (code) => ({ text: `${random() < 0.25 ? '' : anyWord(code)} -${common(code)}` }),
  phrase: (code) => ({ text: `"${pick(random, [veryCommon, common])(code)} ${common(code)}"` }),
  prefix: (code) => ({ text: `${pick(random, [common, rare])(code).slice(0, 3 + anyOf(5))}*` }),
  'Chinese or Japanese': () => ({ text: anyWord(pick(random, ['zh', 'ja'])) }),
  'no words': () => ({ text: '' }),
  source: (code) => ({ text: wordOrNone(code), sources: [`source-${anyOf(SOURCES)}`] }),
  tag: (code) => ({ text: wordOrNone(code), tags: [`tag-${anyOf(TAGS)}`] }),
  language: (code) => ({ text: wordOrNone(code), languages: [code] }),
  rubric: (code) => ({ text: wordOrNone(code), rubrics: [pick(random, ['wide', 'narrow'])] }),
  date: (code) => ({ text: wordOrNone(code), ...period() }),
}

export const queriesOfEachKind = () => Object.entries(KINDS).map(([kind, make]) => [kind, make(pick(random, SPACED))])
export const anySource = () => `source-${anyOf(SOURCES)}`

// Seeded synthetic news: each language has its real common words, and then invented ones with its endings.
export const SOURCES = 1500
export const TAGS = 30
export const DAY_MS = 86_400_000
export const END_MS = Date.parse('2026-03-15T12:00:00Z')
export const SPAN_MS = 365 * DAY_MS

const VOCABULARY = 100_000
/** As in real text, the commonest words make up more of it than one Zipf curve would give them. */
const CORE = { words: 8000, share: 0.8 }
const MEDIAN_WORDS = 250
const RECENT_ITEMS = 300

const list = (text) => text.split(' ')
const LANGUAGES = {
  en: {
    share: 0.4,
    common: list('the of and to in a is that for on with as was by at it from has have are'),
    onsets: list('b br c ch cl d f g gr h l m n p pr r s sh st t tr v w'),
    vowels: list('a e i o u ea oo'),
    codas: list('n r l t m nd st ck'),
    endings: ['', '', '', 's', 'ed', 'ing'],
  },
  de: {
    share: 0.12,
    common: list('der die und in den von zu das mit sich des auf für ist im dem nicht ein eine auch'),
    onsets: list('b br d f fl g h k kr l m n pf r sch st t w z'),
    vowels: list('a e i o u ei au ü'),
    codas: list('n r l ch m nd cht ng'),
    endings: ['', '', 'e', 'en', 'er', 'es'],
  },
  fr: {
    share: 0.08,
    common: list('de la le et les des en un du une que est pour qui dans par sur au pas avec'),
    onsets: list('b c ch d f g j l m n p pl r s t tr v'),
    vowels: list('a e i o ou é ai eu'),
    codas: list('n r l t ss nt ll rt'),
    endings: ['', 'e', 'es', 's', 'é', 'er'],
  },
  es: {
    share: 0.08,
    common: list('de la que el en y a los del se las por un para con no una su al es'),
    onsets: list('b c ch d f g j l ll m n p pr r s t tr v'),
    vowels: list('a e i o u ue ie'),
    codas: list('n r l d nt st c'),
    endings: list('o a os as ado ó'),
  },
  ru: {
    share: 0.14,
    common: list('в и на не с что по к о из за от как для это он был также после его'),
    onsets: list('б в г д ж з к кр л м н п пр р с ст т ч ш'),
    vowels: list('а е и о у я ы'),
    codas: list('н р л т к ст в'),
    endings: ['', 'а', 'ы', 'у', 'е', 'ом', 'ами', 'ах'],
  },
  uk: {
    share: 0.06,
    common: list('у в на і з що не до за та про як це для від він був також після його'),
    onsets: list('б в г д ж з к кр л м н п пр р с ст т ч ш'),
    vowels: list('а е и о у і я'),
    codas: list('н р д п к ст б'),
    endings: ['', 'а', 'и', 'у', 'і', 'ою', 'ами', 'ах'],
  },
  zh: { share: 0.08, common: list('的 在 了 是 和 中国 有 我们 为 与') },
  ja: { share: 0.04, common: list('の に は を が と で した から という') },
}

export function seeded(seed) {
  let state = seed
  return () => {
    state = (state + 0x6d2b79f5) | 0
    let mixed = Math.imul(state ^ (state >>> 15), state | 1)
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61)
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32
  }
}

export const pick = (random, choices) => choices[Math.floor(random() * choices.length)]
/** From 0, with a chance that falls as 1 / rank. */
const zipf = (random, count) => Math.floor(1.5 * (count / 1.5) ** random() - 1.5)

function inventedWord(random, { onsets, vowels, codas }, rank) {
  if (!onsets)
    return Array.from({ length: 2 }, () => String.fromCharCode(0x4e00 + 5 * (zipf(random, 4000) + (rank % 40)))).join(
      '',
    )
  const syllables = rank < 300 ? 1 : rank < 8000 ? 2 : 3
  return (
    Array.from({ length: syllables }, () => pick(random, onsets) + pick(random, vowels)).join('') + pick(random, codas)
  )
}

/** Each language's words, the commonest first. */
export const WORDS = Object.fromEntries(
  Object.entries(LANGUAGES).map(([code, language], at) => {
    const [random, words] = [seeded(at + 1), new Set(language.common)]
    while (words.size < VOCABULARY) words.add(inventedWord(random, language, words.size))
    return [code, [...words]]
  }),
)

export function sources() {
  const random = seeded(20)
  const codes = Object.entries(LANGUAGES).flatMap(([code, { share }]) => Array(Math.round(share * 100)).fill(code))
  return Array.from({ length: SOURCES }, (_, at) => ({
    id: `source-${at}`,
    language: codes[(at * 37) % codes.length],
    tags: [`tag-${Math.floor(random() ** 2 * TAGS)}`],
  }))
}

function sentence(random, code, length, topic) {
  const { common, endings } = LANGUAGES[code]
  const words = Array.from({ length }, () => {
    const rank = random() < 0.1 ? pick(random, topic) : zipf(random, random() < CORE.share ? CORE.words : VOCABULARY)
    return WORDS[code][rank] + (endings && rank >= common.length ? pick(random, endings) : '')
  })
  const text = words.join(endings ? ' ' : '')
  return text[0].toUpperCase() + text.slice(1)
}

function article(random, code, topic) {
  const wordCount = MEDIAN_WORDS * 4 ** (random() + random() + random() - 1.5)
  const stop = LANGUAGES[code].endings ? '. ' : '。'
  const paragraph = () =>
    Array.from({ length: 3 }, () => sentence(random, code, 8 + Math.floor(random() * 13), topic) + stop)
      .join('')
      .trim()
  return { topic, paragraphs: Array.from({ length: Math.ceil(wordCount / 42) }, paragraph) }
}

/**
 * Scans, in the order of time, until there are `count` items. A few sources publish most. One item in twenty is a
 * copy of a recent one, one in ten tells of the same event as another, and one in fifty is dated up to a year back.
 */
export function* scans(count) {
  const [random, all] = [seeded(21), sources()]
  const recent = Object.fromEntries(Object.keys(LANGUAGES).map((code) => [code, []]))

  function item({ id, language }, number, nowMs) {
    const [chance, earlier] = [random(), pick(random, recent[language])]
    const ownTopic = () => Array.from({ length: 10 }, () => 300 + zipf(random, VOCABULARY - 300))
    const { topic, paragraphs } =
      earlier && chance < 0.05
        ? earlier
        : article(random, language, earlier && chance < 0.15 ? earlier.topic : ownTopic())
    if (recent[language].push({ topic, paragraphs }) > RECENT_ITEMS) recent[language].shift()
    return {
      link: `https://${id}.example/${number}`,
      title: `${sentence(random, language, 6, topic)} ${WORDS[language][pick(random, topic)]}`,
      published: new Date(nowMs - random() * (random() < 0.02 ? SPAN_MS : DAY_MS / 4)).toISOString(),
      ...{ author: null, summary: null, image: null, categories: null, fields: null, enclosure: null },
      content: `<p>${paragraphs.join('</p><p>')}</p>`,
      text: paragraphs.join('\n\n'),
      language,
    }
  }

  for (let made = 0; made < count; ) {
    const source = all[Math.floor(random() ** 2 * SOURCES)]
    const nowMs = Math.round(END_MS - SPAN_MS * (1 - made / count))
    const length = Math.min(1 + Math.floor(random() * 20), count - made)
    yield { source, nowMs, items: Array.from({ length }, () => item(source, made++, nowMs)) }
  }
}

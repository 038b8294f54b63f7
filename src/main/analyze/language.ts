import { LIMITS } from '../../shared/limits'
import { baseLanguage } from './language-tags'
import { languagesWith } from './stop-words'

export interface Written {
  title: string | null
  summary: string | null
  text: string | null
}

const SLICE_CHARS = 240
const LONG_SLICE_CHARS = 800
/** What the detector needs to overrule a declaration in the same script. A shorter text needs a wider lead. */
const FEWEST_LETTERS = 30
const LEAD_TO_OVERRULE = 1
const MALAY_NOT_INDONESIAN = /\b(?:kerana|bahawa|iaitu|sahaja|mahu|selepas|semasa|manakala|berkenaan|peratus)\b/i

/** Those that the detector takes for a neighbour. */
const TAKEN_FOR: Record<string, string> = { id: 'ms', bs: 'hr', sr: 'hr', cnr: 'hr' }
/** Neighbours that share most short words, by the letters that each lacks. */
const FOREIGN_LETTERS: Record<string, RegExp> = { ru: /[іїєўјљњќәқң]/g, uk: /[ыэъў]/g, bg: /[ыэіїєјљњќ]/g }
const SCRIPTS_OF: Record<string, string[]> = {
  Hans: ['Han'],
  Hant: ['Han'],
  Jpan: ['Han', 'Hiragana', 'Katakana'],
  Kore: ['Hangul', 'Han'],
}

/** Three stretches of the text, the middle first: its ends are often a quotation, a caption or a site's footer. */
function sampleOf({ title, summary, text }: Written, sliceChars: number): string[] {
  const body = (text ?? summary ?? '').slice(0, LIMITS.studiedChars)
  const slices =
    body.length < 3 * sliceChars
      ? [`${title?.slice(0, sliceChars) ?? ''} ${body}`]
      : [0.5, 0.1, 0.9].map((share) => {
          const start = Math.floor((body.length - sliceChars) * share)
          return body.slice(start, start + sliceChars)
        })
  return slices.map((slice) => slice.replace(/https?:\/\/\S+/g, ' '))
}

/** The language whose stop words the sample has most of. A word that several share counts less for each. */
function byStopWords(sample: string): { language: string; isClear: boolean } | null {
  const words = sample.toLowerCase().match(/[\p{L}\p{M}]{2,}/gu) ?? []
  const scores = new Map<string, number>()
  for (const word of words) {
    const languages = languagesWith(word)
    // Two letters spell a word in many languages that do not list it.
    const weight = (word.length > 2 ? 1 : 0.25) / languages.length
    for (const language of languages) scores.set(language, (scores.get(language) ?? 0) + weight)
  }
  const [[language, score] = ['', 0], [, second] = ['', 0]] = [...scores].sort((a, b) => b[1] - a[1])
  if (score < 2 || score < 1.3 * second) return null
  return { language, isClear: score >= 3 && score >= words.length / 40 && score >= 2 * second }
}

const lettersOf = (sample: string): string => sample.replace(/\P{L}/gu, '')

/** Whether most letters are of the script that the language is usually written in. */
function isInScriptOf(tag: string, letters: string): boolean {
  try {
    const script = new Intl.Locale(tag).maximize().script ?? ''
    const classes = (SCRIPTS_OF[script] ?? [script]).map((name) => `\\p{scx=${name}}`).join('')
    return letters.replace(new RegExp(`[${classes}]+`, 'gu'), '').length < letters.length * 0.7
  } catch {
    // No such language, or none that has a script.
    return false
  }
}

function hasForeignLetters(sample: string, language: string): boolean {
  const foreign = FOREIGN_LETTERS[language]
  return !!foreign && (sample.match(foreign)?.length ?? 0) > 1 + sample.length / 100
}

async function byDetector(item: Written, declared: string | null): Promise<string | null> {
  // Loaded late, since the stop words spare a scan of plain articles its table.
  const { eld } = await import('eld/extrasmall')
  const isKnown = (language: string) => Object.values(eld.info().Languages).includes(language)
  const results = sampleOf(item, SLICE_CHARS).map((slice) => eld.detect(slice))
  const [found] = [...results.filter((a) => results.some((b) => b !== a && b.language === a.language)), ...results]
  const base = baseLanguage(declared)
  if (!found?.language || found.language === base || found.language === TAKEN_FOR[base]) return declared

  const sample = sampleOf(item, LONG_SLICE_CHARS).join(' ')
  const voted = byStopWords(sample)
  const isReliable = found.isReliable()
  // The detector takes a language that it does not know for the nearest that it does.
  const isUnknown = voted && !isKnown(voted.language) && (voted.isClear || !isReliable)
  const nearest = found.language === 'ms' && !MALAY_NOT_INDONESIAN.test(sample) ? 'id' : found.language
  const detected = isUnknown && voted.language !== 'id' ? voted.language : nearest
  if (!declared || hasForeignLetters(sample, base)) return detected
  if (detected === base) return declared

  const letters = lettersOf(sample)
  if (!isInScriptOf(declared, letters)) return detected
  if (voted?.language === base) return declared
  if (!isKnown(TAKEN_FOR[base] ?? base)) return detected === 'en' && voted?.language === 'en' ? detected : declared
  const scores = found.getScores()
  const lead = (scores[found.language] ?? 0) - (scores[base] ?? 0)
  const isSure = isReliable && lead * Math.sqrt(letters.length) >= LEAD_TO_OVERRULE && letters.length >= FEWEST_LETTERS
  return isSure || detected === voted?.language ? detected : declared
}

/**
 * The language that the operator has `chosen`, else that of the text. The page's `declared` tag is kept, with its
 * region, unless the text speaks against it: templates often declare a language that their site is not in.
 */
export async function languageOf(
  item: Written,
  declared: string | null,
  chosen?: string | null,
): Promise<string | null> {
  if (chosen) return chosen
  const [sample, base] = [sampleOf(item, SLICE_CHARS).join(' '), baseLanguage(declared)]
  // A quoted English title alone can have more stop words than the text around it.
  const isBorneOut =
    declared &&
    byStopWords(sample)?.language === base &&
    !hasForeignLetters(sample, base) &&
    isInScriptOf(declared, lettersOf(sample))
  return isBorneOut ? declared : byDetector(item, declared)
}

import { DAY_MS } from '../../../shared/duration'
import { type Alignment, align, type Gap } from './alignment'
import { KIND, kindOf, type Print, wordOf } from './print'

export interface Printed {
  print: Print
  source: number
  timeMs: number
}

/** The shared words must be this much of the shorter text, and of the longer. */
const SHARE_OF_SHORTER = 0.6
const SHARE_OF_LONGER = 0.5
/** In words. So short a text may well be said again on another day. */
const REMARK_WORDS = 40
const REMARK_MS = 3 * DAY_MS
/** In a notice every word counts. */
const NOTICE_WORDS = 80
/** A paywall's or a site's standing text is seldom longer. */
const STANDING_WORDS = 150
/** An updated report may change one name or number in so many words. A form that is filled in changes more. */
const WORDS_PER_PARTICULAR = 200
/** A longer gap is a sentence or a paragraph. */
const PHRASE_WORDS = 6

const bagOf = (stretches: Uint16Array[]): Set<number> => {
  const bag = new Set<number>()
  for (const stretch of stretches) for (const code of stretch) bag.add(wordOf(code))
  return bag
}
const missingFrom = (bag: Set<number>, words: Uint16Array) => words.filter((code) => !bag.has(wordOf(code)))
const shareIn = (bag: Set<number>, words: Uint16Array) =>
  (words.length - missingFrom(bag, words).length) / (words.length || 1)
const countOf = (kind: number, words: Uint16Array) => words.filter((code) => kindOf(code) === kind).length

/** How many names and numbers stand in place of others. Where a script has no capitals, any word may be a name. */
function particularsChanged({ a, b }: Gap): number {
  const [ownA, ownB] = [missingFrom(bagOf([b]), a), missingFrom(bagOf([a]), b)]
  const isPhrase = Math.max(a.length, b.length) <= PHRASE_WORDS
  const isAlike = ownA.length <= a.length / 2 && ownB.length <= b.length / 2
  if (!isPhrase && !isAlike) return 0
  const changed = (kind: number) => Math.min(countOf(kind, ownA), countOf(kind, ownB))
  const count = changed(KIND.number) + changed(KIND.name) + Math.min(1, changed(KIND.caseless)) / 3
  return isPhrase ? Math.min(1, count) : count
}

const isReplacement = ({ a, b }: Gap) => a.length > 0 && b.length > 0
const isPassageReplaced = ({ a, b }: Gap) => Math.min(a.length, b.length) > PHRASE_WORDS

function headlinesAgree(a: Print, b: Print): boolean {
  return Math.min(shareIn(bagOf([a.title]), b.title), shareIn(bagOf([b.title]), a.title)) >= 0.5
}

/** Whether the headlines are one form, with another name or number of this kind filled in. */
function headlinesDifferIn(kind: number, a: Print, b: Print, ignored = new Set<number>()): boolean {
  const hasOwn = (own: Print, other: Print) =>
    countOf(kind, missingFrom(ignored, missingFrom(bagOf([other.title]), own.title))) > 0
  return headlinesAgree(a, b) && hasOwn(a, b) && hasOwn(b, a)
}

/** Two notices are one only if nothing is replaced, and nothing is added but a credit or a passage. */
function areOtherNotices(a: Print, b: Print, { gaps, runs }: Alignment): boolean {
  const isSlippedIn = (gap: Gap) => gap.place === 'inside' && gap.a.length + gap.b.length <= PHRASE_WORDS
  if (gaps.some((gap) => isReplacement(gap) || isSlippedIn(gap))) return true
  const text = bagOf(runs)
  return [KIND.number, KIND.name, KIND.caseless].some((kind) => headlinesDifferIn(kind, a, b, text))
}

/** How much of a headline is found in the shared text, and how much only in the item's own. */
function supportOf({ title, text }: Print, shared: Set<number>): { inShared: number; inOwn: number } {
  const inShared = shareIn(shared, title)
  return { inShared, inOwn: shareIn(bagOf([text]), title) - inShared }
}

/** Whether what they share is only a site's standing text, which neither is about. */
function shareBoilerplate(a: Printed, b: Printed, { runs, gaps }: Alignment, sharedWords: number): boolean {
  const isOneSource = a.source === b.source
  if (isOneSource && gaps.some(isPassageReplaced)) return true
  const shared = bagOf(runs)
  const [first, second] = [supportOf(a.print, shared), supportOf(b.print, shared)]
  const [least, most] = [Math.min(first.inShared, second.inShared), Math.max(first.inShared, second.inShared)]
  const opensApart = gaps.some((gap) => gap.place === 'start' && isPassageReplaced(gap))
  if (opensApart && most < 0.5) return true
  if (a.print.title.length === 0 || b.print.title.length === 0 || headlinesAgree(a.print, b.print)) return false
  if (first.inOwn > first.inShared && second.inOwn > second.inShared) return true
  if (sharedWords < NOTICE_WORDS && least === 0 && most < 0.5) return true
  return most < 0.3 && (isOneSource || sharedWords < STANDING_WORDS)
}

/** Whether two items have one text, lightly edited or not. */
export function isSameText(a: Printed, b: Printed): boolean {
  const lengths = [a.print.text.length, b.print.text.length]
  const [shorter, longer] = [Math.min(...lengths), Math.max(...lengths)]
  if (shorter === 0 || shorter < longer * SHARE_OF_LONGER) return false
  const alignment = align(a.print.text, b.print.text)
  const { runs, gaps } = alignment
  const sharedWords = runs.reduce((sum, run) => sum + run.length, 0)
  if (sharedWords < shorter * SHARE_OF_SHORTER || sharedWords < longer * SHARE_OF_LONGER) return false

  const isOneSource = a.source === b.source
  if (sharedWords < REMARK_WORDS && Math.abs(a.timeMs - b.timeMs) > REMARK_MS) return false
  if (sharedWords < NOTICE_WORDS && (isOneSource || areOtherNotices(a.print, b.print, alignment))) return false
  // Two issues of a series, such as release notes.
  if (gaps.some(isReplacement) && headlinesDifferIn(KIND.number, a.print, b.print)) return false
  const changed = gaps.reduce((sum, gap) => sum + particularsChanged(gap), 0)
  if (changed > (isOneSource ? 0 : sharedWords / WORDS_PER_PARTICULAR)) return false
  return !shareBoilerplate(a, b, alignment, sharedWords)
}

import { groupBy } from '../../../shared/group-by'
import { firstIndex } from '../../page/nodes'
import { HEADINGS, tagSet } from '../../page/tags'
import { type Box, closestBox, contains } from './outline'
import { roleOf } from './roles'
import type { Survey } from './survey'

const ENTRY_TAGS = tagSet('div li article section blockquote')
const LONGEST_SIGNATURE = 80
const HEADING_REACH = 40
const FORM_REACH = 300
/** How many boxes after the headline the post's first sentence may be. */
const POST_REACH = 200
const LEAST_SIGNS = 3
const MOST_ENTRIES_READ = 6
const DATE = /(?<!\d)(?:19|20)\d\d(?!\d)|\d[./-]\d\d?[./-]\d\d|\d:\d\d|\d \p{L}+ ago/u
const NAME = /^[\p{L}@][\p{L}\p{M}\d_.'’-]*(?: [\p{L}\p{M}.'’-]+){0,3}(?<!\p{L}{3}\.):?$/u
const NAME_BEFORE_DATE = /^(\p{L}[\p{L}\p{M} .'’-]{1,40}?)(?:,| [—–·|-]| on| said| says| wrote)[ :]/u
const ENDS_SENTENCE = /\p{L}[.!?。…]["”»)]?$/u

const endOf = ({ offset, length }: Box) => offset + length

/** The short pieces at the start and the end of an entry, where its writer and its date would stand. */
function edgesOf(entry: Box): Box[] {
  const shown = entry.children.filter(({ length }) => length > 0)
  const [only] = shown
  if (only?.length === entry.length) return edgesOf(only)
  return [...new Set([...shown.slice(0, 2), ...shown.slice(-1)])]
    .filter((box) => box.offset - entry.offset <= LONGEST_SIGNATURE || endOf(box) === endOf(entry))
    .filter(({ length }) => length <= LONGEST_SIGNATURE && length < entry.length)
    .flatMap((box) => [...box.children.slice(0, 3), box])
}

function signatureOf(survey: Survey, entry: Box): { name?: string; isDated: boolean } {
  const edges = edgesOf(entry)
  // A heading alone is a section's title.
  const isPlain = ({ block }: Box) => !HEADINGS.has(block?.element.name ?? '')
  const lines = edges.filter(isPlain).map((box) => survey.lineOf(box))
  const isDated = lines.some((line) => DATE.test(line)) || edges.some(({ element }) => element.name === 'time')
  const nameIn = (line: string) => (DATE.test(line) ? NAME_BEFORE_DATE.exec(line)?.[1] : NAME.exec(line)?.[0])
  return { name: lines.map(nameIn).find(Boolean), isDated }
}

/**
 * Comments that no name gives away, with their heading: like boxes after the post, each signed or dated. A live report
 * or a list of tips has a heading and one of the two as well, so it takes a further sign.
 */
export function threadsAfter(survey: Survey, headline: Box): Set<Box> {
  const later = survey.boxes.filter(({ element }) => element.start >= headline.element.end)
  const isSentence = (box: Box) =>
    box.ownLength > box.ownLinkLength && !HEADINGS.has(box.element.name) && ENDS_SENTENCE.test(survey.lineOf(box))
  const post = later.slice(0, POST_REACH).find((box) => box.length === box.ownLength && !roleOf(box) && isSentence(box))
  const found = new Set<Box>()
  if (!post) return found
  const postEnd = endOf(post)
  const headings = later.filter(({ element }) => HEADINGS.has(element.name))
  const fields = later.filter(({ element }) => element.name === 'textarea')
  const article = closestBox(headline, ({ element }) => element.name === 'article')

  function threadOf(entries: Box[]): Box[] {
    const [first, last] = [entries[0], entries.at(-1)]
    if (!first || !last || first === last) return []
    const before = headings[firstIndex(headings, ({ element }) => element.id > first.element.id) - 1]
    const heading = before && before.offset >= postEnd && first.offset - endOf(before) <= HEADING_REACH && before
    const field = fields[firstIndex(fields, ({ element }) => element.start >= last.element.end)]
    const isAboveForm = !!field && field.offset - endOf(last) <= FORM_REACH
    if (!heading && !isAboveForm) return []
    const opening = signatureOf(survey, first)
    // Most runs of like boxes are teasers, and the first one shows it.
    if (!opening.isDated && !opening.name) return []
    const signatures = [opening, ...entries.slice(1, MOST_ENTRIES_READ).map((entry) => signatureOf(survey, entry))]
    const areDated = signatures.every(({ isDated }) => isDated)
    const areSigned = signatures.every(({ name }) => name) && new Set(signatures.map(({ name }) => name)).size > 1
    const isCounted = heading && Number(/\d+/.exec(survey.lineOf(heading))?.[0]) === entries.length
    const isOutside = !!article && contains(article, post) && !contains(article, first)
    // "5 walks" counts its named entries too.
    const signs = [heading, areDated, areSigned, isCounted && areDated, isOutside].filter(Boolean).length
    const isThread = (areDated || areSigned) && signs + (isAboveForm ? 2 : 0) >= LEAST_SIGNS
    return isThread ? [...(heading ? [heading] : []), ...entries] : []
  }

  const mayBeEntry = (box: Box) => ENTRY_TAGS.has(box.element.name) && box.length > 0 && box.offset >= postEnd
  const kindOf = ({ element }: Box) => `${element.name}.${element.attribs.class?.split(' ')[0] ?? ''}`
  for (const { children } of survey.boxes) {
    const entries = children.length < 2 ? children : children.filter(mayBeEntry)
    if (entries.length < 2) continue
    for (const alike of groupBy(entries, kindOf).values()) {
      for (const box of threadOf(alike)) found.add(box)
    }
  }
  return found
}

import type { Element } from '../../page/nodes'
import { fold } from '../../page/text'
import { type Box, boxesIn, closestBox, contains, isAnchor, isBlock, isBulky, lengthOf } from './outline'
import { nameWords } from './roles'
import type { Surroundings } from './surroundings'
import type { Survey } from './survey'

export interface Author {
  names: string[]
  /** The meta element that states them. */
  meta?: Element
  /** The box that shows them. */
  box?: Box
}

const AUTHOR_METAS = [
  'author',
  'article:author',
  'dc.creator',
  'citation_author',
  'parsely-author',
  'sailthru.author',
  'byl',
]
const VERB = '(?:written|posted|published|submitted|words|story|text|écrit|publié|escrito|publicado|geschrieben)'
const BY = `(?:${VERB} )?(?:by|von|par|por|di|door|av|af|przez)(?:: ?| |$)`
const LABEL = '(?:authors?|autor(?:in|a|e)?|auteure?|text|автор|作者|著者|文|記者|记者|글) ?[:：/] ?'
const LEAD_IN = new RegExp(`^(?:${BY}|${LABEL})`, 'i')
/** All that is left of a byline such as "Posted on 5 March". */
const VERB_ALONE = new RegExp(`^(?:${VERB}|updated|on)$`, 'i')
const IN_LINE = new RegExp(String.raw`(?:^|[\d|·•,—–-] ?)(?:${BY}|${LABEL})(.+)`, 'i')
const AFTER_NAMES = / (?:[/—–-]|on|in|at|am|le|em|[Uu]pdated|[Pp]ublished|[Pp]osted)(?: |:|$)|[(|·•]| \S*@| \d/
const DATE_AFTER_NAMES =
  /,? (?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day,? )?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?(?= \d)/i
const NOT_A_NAME = /^(?:https?:|www\.|[/@])|^(?:\S+@\S+|null|undefined)$/
const PLACEHOLDER =
  /^(?:anonym(?:ous|e|o)?|unknown|none|n a|default|admin(?:istrator)?|webmaster|(?:super )?user|author(?: name)?|your name)$/
const JOB = /\b(?:correspondent|reporter|editor|writer|columnist|contributor)$/i
const NAMED_AS_AUTHOR = / (?:authors?|bylines?|autor|auteur|writer|creator|posted by|user ?name|poster) /
const NAMED_AS_DETAIL =
  / (?:bio|description|avatar|image|photo|role|job|position|date|time|social|follow|twitter|label|email) /
const TO_AUTHOR = /\/(?:authors?|autor(?:en|es)?|auteurs?)\/[^/]/
const LONGEST_BYLINE = 150
const NEAR = 600
const MOST_READ = 80

/** What a publishing system puts where nobody gave a name. */
export const isPlaceholder = (name: string): boolean => PLACEHOLDER.test(fold(name))

export const distinct = (names: string[]): string[] => {
  const seen = new Set<string>()
  return names.filter((name) => !seen.has(fold(name)) && seen.add(fold(name)))
}

/** The names in a byline, without its "By", its date or a job's title. */
function namesIn(byline: string): string[] {
  if (NOT_A_NAME.test(byline)) return []
  const [names = ''] = byline.slice(0, 400).replace(LEAD_IN, '').replace(DATE_AFTER_NAMES, '').split(AFTER_NAMES)
  if (VERB_ALONE.test(names.replace(/:$/, '').trim())) return []
  return names
    .split(/[,;、，]| (?:and|und|et|&) /)
    .map((name) => name.replace(/:$/, '').trim())
    .filter(
      (name, at) =>
        /\p{L}/u.test(name) && lengthOf(name) <= 50 && name.split(' ').length <= 6 && !(at > 0 && JOB.test(name)),
    )
}

const isAuthorLink = (box: Box) =>
  isAnchor(box) && (/\bauthor\b/.test(box.element.attribs.rel ?? '') || TO_AUTHOR.test(box.element.attribs.href ?? ''))

const isNamedAsAuthor = (box: Box) =>
  isAuthorLink(box) || (NAMED_AS_AUTHOR.test(nameWords(box)) && !NAMED_AS_DETAIL.test(nameWords(box)))

/** The innermost parts of a byline that hold names. */
function namingParts(box: Box): Box[] {
  const isName = (each: Box) => each.length > 0 && (isAuthorLink(each) || / (?:name|fn) /.test(nameWords(each)))
  const inner = boxesIn(box, (each) => !isName(each)).filter(({ length }) => length > 0)
  const names = inner.filter(isName)
  if (names.length > 0) return names
  const holder = inner.findLast(isNamedAsAuthor) ?? box
  // Names that have an element each need nothing between them.
  const leaves = boxesIn(holder).filter(({ length, children }) => length > 0 && children.length === 0)
  const isList =
    leaves.length > 1 &&
    leaves.every(
      ({ element, parent }) =>
        parent === leaves[0]?.parent && element.attribs.class === leaves[0]?.element.attribs.class,
    )
  return isList &&
    leaves.reduce((sum, { length }) => sum + length, 0) === holder.length &&
    leaves.every((leaf) => leaf.length > 8)
    ? leaves
    : [holder]
}

/** The author that one box shows: by its markup, or after a word such as "By". */
export function authorShownBy(survey: Survey, box: Box): Author | undefined {
  if (box.length === 0 || box.length > LONGEST_BYLINE || box.inCode || isBulky(box)) return undefined
  if (isNamedAsAuthor(box)) {
    const parts = namingParts(box)
    const lines = parts.map((part) => survey.lineOf(part))
    const names = distinct(lines.flatMap((line) => namesIn(IN_LINE.exec(line)?.[1] ?? line))).filter(
      (name) => !/^\d|\d{4}$/.test(name),
    )
    return names.length > 0 ? { names, box: parts.length === 1 ? parts[0] : box } : undefined
  }
  if (
    box.length > 100 ||
    (isBlock(box) ? box.ownLength === 0 : box.length > 60 || (box.block?.ownLength ?? 0) > LONGEST_BYLINE)
  )
    return undefined
  const names = namesIn(IN_LINE.exec(survey.lineOf(box))?.[1] ?? '')
  // "By the end of May" starts a sentence. A name has no word in lower case but a particle, unless it is a link.
  const isName = (name: string) =>
    (box.linkLength > 0 && !name.includes(' ')) || !/^\p{Ll}| \p{Ll}{4}|[^. ]{3}[.!?]$/u.test(name)
  return names.length > 0 && names.every(isName) ? { names, box } : undefined
}

/** The nearest byline to the headline, else a marked one further down. */
export function shownAuthor(around: Surroundings): Author | undefined {
  const { survey, headline } = around
  const isPlaced = (box: Box) =>
    around.remotenessOf(box) <= NEAR || (around.distanceTo(box) > 0 && isNamedAsAuthor(box))
  const candidates = survey.boxes
    .filter((box) => box.length > 0 && box.length <= LONGEST_BYLINE && isPlaced(box) && !around.isForeign(box))
    .filter((box) => !headline || !(contains(box, headline) || contains(headline, box)))
    .sort((a, b) => around.remotenessOf(a) - around.remotenessOf(b))
  for (const box of candidates.slice(0, MOST_READ)) {
    const author = authorShownBy(survey, box)
    if (
      author &&
      !closestBox(
        box,
        (each) => around.roleOf(each) === 'caption' || (each.element.name === 'li' && around.isTeaser(each)),
      )
    )
      return author
  }
  return undefined
}

/** A person that the metadata names, else the byline, else the publisher where the metadata names it as the author. */
export function findAuthor(survey: Survey, shown: () => Author | undefined): Author | undefined {
  const { meta, article } = survey.metadata
  const stated = [article('author'), ...AUTHOR_METAS.map((name) => meta(name))]
    .map((list) => ({
      names: distinct(list.slice(0, 50).flatMap(({ text }) => namesIn(text))),
      meta: list[0]?.element,
    }))
    .filter(({ names }) => !names.every(isPlaceholder))
  const publishers = new Set([...meta('og:site_name'), ...article('publisher')].map(({ text }) => fold(text)))
  return stated.find(({ names }) => names.some((name) => !publishers.has(fold(name)))) ?? shown() ?? stated[0]
}

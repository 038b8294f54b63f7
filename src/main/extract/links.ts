import { withoutAnchor } from '../../shared/address'
import { countsOf } from '../../shared/counts'
import { compileRegex } from '../../shared/regex'
import type { KeyPath, StepObject } from '../../shared/source/types'
import { closest, type Element, nodeAround, parentElement } from '../page/nodes'
import type { Page } from '../page/page'
import { decodeAttribute } from '../page/parse'
import { selectAll } from '../page/select'
import { elementsIn, type Span, spanOf, wholePage } from '../page/span'
import { lineOf } from '../page/text'
import { addressKey, cleanAddress, decoded } from './address'
import { dateOfEntry } from './automatic/record'
import { entrySpans } from './entries'
import { followFeed } from './feeds/step'
import { type RuleContext, type RuleValues, readFields } from './fields'
import { type JsonEntry, jsonCandidates } from './json-entries'
import { headingOf, hrefOf, isHeading, isLink, mainLink } from './main-link'
import { NO_VALUES } from './reading'
import type { FoundDate } from './values'

export interface Link {
  url: string
  /** What the listing calls it; empty if nothing. */
  headline: string
  entry?: RuleValues
}

export interface Dropped {
  reason: string
  example: string
}

interface Candidate {
  span: Span
  href: string | undefined
  link: Element | undefined
  /** The matched element, where that is more than the link. */
  card?: Element
  refusal?: string
  jsonEntry?: JsonEntry
}

const HEADLINE_LENGTH = 300

const withoutScriptEscapes = (text: string) =>
  text.replace(/\\(?:u([\da-f]{4})|\/)/gi, (_, code?: string) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : '/',
  )

function maskCandidates(page: Page, mask: string): Candidate[] {
  return [...page.source.matchAll(compileRegex(mask, 'gd'))].map(({ indices }) => {
    const [start = 0, end = 0] = indices?.slice(1).find(Boolean) ?? [indices?.[0]?.[0], indices?.[0]?.[0]]
    const captured = page.source.slice(start, end)
    const around = nodeAround(page.tree.root, start, end)
    return {
      span: { start, end },
      href: withoutScriptEscapes(page.kind === 'text' ? captured : decodeAttribute(captured)).trim() || undefined,
      link: (around.type === 'tag' && closest(around, isLink)) || undefined,
      refusal: /["<>]/.test(captured) ? 'the captured address holds ", < or >' : undefined,
    }
  })
}

/** XML has no links: an element is an address, or has one as an attribute. */
function addressInXml(page: Page, element: Element): string | undefined {
  if (page.kind !== 'xml') return undefined
  const { href, url } = element.attribs
  return href ?? url ?? /^(?:https?:)?\/\S*$/i.exec(lineOf(page, spanOf(element)))?.[0]
}

function candidatesOf(context: RuleContext, step: StepObject, ignoreParams?: string[]): Candidate[] {
  const { page } = context
  if (step.json !== undefined) return jsonCandidates(context, step)
  if (step.mask !== undefined) return maskCandidates(page, step.mask)
  if (step.css !== undefined) {
    return selectAll(page, step.css, wholePage(page)).map((element) => {
      const link = mainLink(page, spanOf(element))
      const card = link && link.id > element.id ? element : undefined
      return { span: spanOf(element), href: link ? hrefOf(link) : addressInXml(page, element), link, card }
    })
  }
  const pattern = compileRegex(step.links ?? '')
  return page.tree.elements.filter(isLink).flatMap((link) => {
    const url = page.webAddress(link.attribs.href)
    const spellings = url ? [url, withoutAnchor(cleanAddress(url, ignoreParams))] : []
    const matches = spellings.some((each) => pattern.test(each) || pattern.test(decoded(each)))
    return matches ? [{ span: spanOf(link), href: link.attribs.href, link }] : []
  })
}

/** The words of the link that says most: a headline before a picture or a "read more". */
function wordsFor(page: Page, links: Element[]): { link?: Element; text: string } {
  const named = links.map((link) => {
    const heading = headingOf(page, link)
    const text = lineOf(page, spanOf(heading && heading.id > link.id ? heading : link)) || link.attribs.title || ''
    return { link, text, weight: text.length + (heading ? 1000 : 0) }
  })
  return named.sort((a, b) => b.weight - a.weight)[0] ?? { text: '' }
}

/** The addresses that a step takes from a page, each once, with a reason for every match that gave none. */
export function followStep(
  context: RuleContext,
  step: StepObject,
  path: KeyPath,
  ignoreParams?: string[],
): { links: Link[]; dropped: Dropped[] } {
  const { page } = context
  if (step.feed)
    return followFeed(context, step, path, { structure: {}, settings: { nowMs: context.dates.nowMs, ignoreParams } })
  const dropped: Dropped[] = []
  const byKey = new Map<string, { url: string; candidates: Candidate[] }>()
  for (const candidate of candidatesOf(context, step, ignoreParams)) {
    const { href, refusal, span } = candidate
    const url = refusal ? null : page.webAddress(href)
    const known = url && byKey.get(addressKey(url, ignoreParams))
    if (!url) {
      const reason = refusal ?? (href === undefined ? 'no link in it' : 'not a web address')
      dropped.push({ reason, example: (href ?? page.source.slice(span.start, span.end)).slice(0, 200) })
    } else if (known) {
      known.candidates.push(candidate)
      dropped.push({ reason: 'a repeat', example: url })
    } else byKey.set(addressKey(url, ignoreParams), { url: withoutAnchor(url), candidates: [candidate] })
  }

  const groups = [...byKey.values()].map(({ url, candidates }) => {
    const links = candidates.flatMap(({ link }) => link ?? [])
    const jsonEntry = candidates[0]?.jsonEntry
    return {
      url,
      candidates,
      links,
      jsonEntry,
      words: jsonEntry ? { text: jsonEntry.headline } : wordsFor(page, links),
    }
  })
  const entryAround = entrySpans(groups.map(({ links }) => links))
  const uses = countsOf(groups.map(({ words }) => words.text))

  const links = groups.map(({ url, candidates, jsonEntry, words }): Link => {
    const scopes = candidates.map(({ card, link, span, jsonEntry }) => {
      if (jsonEntry) return jsonEntry.scope
      const around = nodeAround(page.tree.root, span.start, span.end)
      const element = link ?? (around.type === 'tag' ? around : around.type === 'root' ? null : parentElement(around))
      return card ? spanOf(card) : link ? entryAround(link) : element ? spanOf(element) : span
    })
    const isGeneric = !words.text || (uses.get(words.text) ?? 0) > 1
    const around = isGeneric ? scopes.flatMap((scope) => elementsIn(page, scope)) : []
    const heading = around.find(isHeading) ?? around.find(({ name }) => name === 'b' || name === 'strong')
    const entry = step.entry && readEntry(context, step, scopes, [...path, 'entry'])
    const headline = (entry?.core.title?.text ?? (heading ? lineOf(page, spanOf(heading)) : words.text)).slice(
      0,
      HEADLINE_LENGTH,
    )
    const listed =
      step.entry?.published === undefined &&
      (jsonEntry
        ? jsonEntry.listed
        : listedDate(context, scopes, heading ?? (words.link && (headingOf(page, words.link) ?? words.link))))
    if (listed) return { url, headline, entry: { ...(entry ?? NO_VALUES), listed } }
    return entry ? { url, headline, entry } : { url, headline }
  })
  const spans = groups.flatMap(({ candidates }) => candidates.map(({ span }) => span))
  context.observer?.(path, { spans, value: links.map(({ url }) => url) })
  return { links, dropped }
}

function listedDate({ page, dates }: RuleContext, scopes: Span[], title: Element | undefined): FoundDate | undefined {
  for (const scope of scopes.slice(0, 3)) {
    const date = dateOfEntry(page, scope, title, dates)
    if (date) return date
  }
  return undefined
}

/** An address may be listed twice, as in a "most read" box: the entry that tells most is taken. */
function readEntry(context: RuleContext, step: StepObject, scopes: Span[], path: KeyPath): RuleValues {
  const rules = step.entry ?? {}
  const missesIn = (scope: Span) => readFields({ ...context, observer: undefined }, rules, scope, path).misses.length
  const ranked = scopes.length > 1 ? scopes.slice(0, 5).sort((a, b) => missesIn(a) - missesIn(b)) : scopes
  const { core, fields, misses } = readFields(context, rules, ranked[0] ?? null, path)
  return { core, fields, misses }
}

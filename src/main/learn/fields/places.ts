import { ProblemError } from '../../../shared/problem'
import { escapeRegex } from '../../../shared/regex'
import type { Pointer } from '../../../shared/teaching'
import { ownElements } from '../../extract/find'
import { readNumber } from '../../extract/number'
import { dateOfText } from '../../extract/values'
import { attribute, closest, type Element, nodeAround, parentElement } from '../../page/nodes'
import type { Page } from '../../page/page'
import { decodeText } from '../../page/parse'
import { cut, elementsIn, holds, type Span, spanOf } from '../../page/span'
import { oneLine } from '../../page/text'
import type { Scope } from '../teach/types'
import { notOnPage } from './nearest'
import { compact, rangesOfText, rangesOfWords, runsIn } from './runs'

/** Somewhere that a value stands. */
export interface Place {
  span: Span
  /** The innermost element that holds all of it. */
  holder: Element | null
  /** Set where it lies in an attribute or a script: that whole text, and where the value begins in it. */
  data?: { attr?: string; text: string; at: number }
  /** It is all that its holder, or the attribute, says. */
  isWhole: boolean
}

const MOST_PLACES = 200
const LONGEST_DATA_CHARS = 1_000
const CONTEXT_CHARS = 12
const PLAIN_NUMBER = /^(?:0|[1-9]\d*)(?:\.\d+)?$/
const ISO_DAY = /^\d{4}-\d\d-\d\d$/
const LONGEST_DATE_CHARS = 80
const NUMBERS = /\d+(?:[.,]\d+|[ '’]\d{3}(?!\d))*/g
const ADDRESS_ATTRIBUTES = /^(?:href|src|content|poster|data-.*)$/
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u
const ELLIPSIS = /^(.{3,}?)\s*(?:…|\.\.\.)\s*(.{3,})$/s

/** Whether the page states it for machines, in a meta tag, microdata or JSON-LD. */
export const isDeclared = ({ holder, data }: Place): boolean =>
  data?.attr === undefined ? /ld\+json/i.test(holder?.attribs.type ?? '') : /^(?:content|datetime)$/.test(data.attr)

/** Whether a cut between two texts would go through a word or a number. */
function splitsWord(left: string, right: string): boolean {
  const seam = `${left.slice(-2)}\n${right.slice(0, 2)}`
  return /\p{L}\n[\p{L}\p{M}]|\d\n[.,]?\d|\d[.,]\n\d/u.test(seam) && !UNSPACED.test(seam)
}

function holderOf(page: Page, { start, end }: Span): Element | null {
  const around = nodeAround(page.tree.root, start, end)
  return around.type === 'tag' ? around : around.type === 'root' ? null : parentElement(around)
}

const elementPlace = (element: Element): Place => ({ span: spanOf(element), holder: element, isWhole: true })

export function textPlace(page: Page, range: Span): Place {
  const holder = holderOf(page, range)
  if (!holder) return { span: range, holder, isWhole: false }
  const isBlank = (start: number, end: number) =>
    runsIn(page, { start, end }).every(
      ({ node }) => !compact(decodeText(page.source.slice(Math.max(start, node.start), Math.min(end, node.end)))),
    )
  const isWhole = isBlank(holder.innerStart, range.start) && isBlank(range.end, holder.innerEnd)
  return isWhole ? elementPlace(holder) : { span: range, holder, isWhole }
}

function dataPlace(holder: Element, data: NonNullable<Place['data']>, length: number): Place {
  const literal = data.text.slice(data.at, data.at + length)
  const start = data.attr === undefined ? holder.innerStart + data.at : holder.start
  const end = data.attr === undefined ? start + length : holder.innerStart
  return { span: { start, end, element: holder, literal }, holder, data, isWhole: literal.trim() === data.text.trim() }
}

/** The ways in which a scope prints a number or a day: 1299 may stand as 1,299.00, and 2026-03-05 as 5 March 2026. */
function spellingsOf({ context: { page, dates }, span }: Scope, value: string): string[] {
  if (ISO_DAY.test(value)) {
    const texts = runsIn(page, span).flatMap(({ text }) =>
      text.length <= LONGEST_DATE_CHARS && /\d/.test(text) ? text : [],
    )
    return [...new Set([value, ...texts.filter((text) => dateOfText(text, dates)?.iso?.startsWith(value))])]
  }
  if (!PLAIN_NUMBER.test(value)) return [value]
  const printed = new Set(runsIn(page, span).flatMap(({ text }) => text.match(NUMBERS) ?? []))
  const isSame = (text: string) => !/^0\d/.test(text) && readNumber(text, dates.language) === Number(value)
  return [...new Set([value, ...[...printed].filter(isSame)])]
}

/** Whether a range begins and ends between words. */
function isClean({ source }: Page, { start, end }: Span): boolean {
  const textAt = (from: number) => decodeText(source.slice(Math.max(from, 0), from + CONTEXT_CHARS))
  return [start, end].every((seam) => !splitsWord(textAt(seam - CONTEXT_CHARS), textAt(seam)))
}

function textPlaces(page: Page, searches: Iterable<Span>[], maySplitWords = false): Place[] {
  const ranges: Span[] = []
  for (const search of searches) {
    for (const range of search) {
      if (ranges.length >= MOST_PLACES) break
      if (maySplitWords || isClean(page, range)) ranges.push(range)
    }
  }
  return ranges.sort((a, b) => a.start - b.start).map((range) => textPlace(page, range))
}

function dataPlaces({ context: { page }, span }: Scope, value: string): Place[] {
  const zeros = PLAIN_NUMBER.test(value) ? (value.includes('.') ? '0*' : '(?:\\.0+)?') : ''
  const pattern = new RegExp(escapeRegex(value.slice(0, LONGEST_DATA_CHARS)).replaceAll(' ', '\\s+') + zeros, 'gi')
  const address = /^(?:https?:)?\/\S+$/i.test(value) ? page.webAddress(value) : null
  const [declared, others]: [Place[], Place[]] = [[], []]

  function search(holder: Element, text: string, attr?: string): void {
    // Kept apart, so that a brand's name in a thousand addresses does not crowd out its declaration.
    const add = (at: number, length: number) => {
      const place = dataPlace(holder, { attr, text, at }, length)
      const list = place.isWhole || isDeclared(place) ? declared : others
      return list.length < MOST_PLACES && list.push(place)
    }
    if (address && attr && ADDRESS_ATTRIBUTES.test(attr) && text.trim() && page.webAddress(text) === address) {
      add(0, text.length)
      return
    }
    if (text.length < value.length || value.length > LONGEST_DATA_CHARS) return
    for (const { index: at, 0: found } of text.matchAll(pattern)) {
      const splitsAt = (seam: number) => splitsWord(text.slice(Math.max(seam - 2, 0), seam), text.slice(seam, seam + 2))
      if (!splitsAt(at) && !splitsAt(at + found.length) && !add(at, found.length)) return
    }
  }

  for (const element of [...ownElements(span), ...elementsIn(page, span)]) {
    for (const [attr, text] of Object.entries(element.attribs)) {
      if (!/^(?:style|d|points|srcset)$/.test(attr)) search(element, text, attr)
    }
    if (element.name === 'script') search(element, page.source.slice(element.innerStart, element.innerEnd))
  }
  return [...declared, ...others]
}

/** A long text may be given by its two ends: "It began…and so it ended." */
function elidedPlaces(scope: Scope, value: string): Place[] {
  const { page } = scope.context
  const [, first, last] = ELLIPSIS.exec(value) ?? []
  if (!first || !last) return []
  const [closing] = [...rangesOfText(page, scope.span, last)].slice(-1)
  const opening = closing && [...rangesOfText(page, { ...scope.span, end: closing.start }, first)].at(-1)
  const [nearest] = opening ? rangesOfText(page, { ...scope.span, start: opening.end }, last) : []
  return opening && nearest ? [textPlace(page, { start: opening.start, end: nearest.end })] : []
}

/** Wherever a scope has a value: in its text, its attributes or its scripts. */
export function placesOfValue(scope: Scope, typed: string): Place[] {
  const value = oneLine(typed)
  if (!value) return []
  const { page } = scope.context
  const ranges = (text: string) => rangesOfText(page, scope.span, text)
  // Each is a looser reading of what was typed than the one before it.
  const searches = [
    () => [...textPlaces(page, spellingsOf(scope, value).map(ranges)), ...dataPlaces(scope, value)],
    () => elidedPlaces(scope, value),
    () => textPlaces(page, [ranges(decodeText(value))]),
    () => textPlaces(page, [rangesOfWords(page, scope.span, decodeText(value))]),
    // "Lamp" may be meant in "BrassLamp", but 45 is never meant in 450.
    () => (/^\P{N}.*\P{N}$/u.test(value) ? textPlaces(page, [ranges(value)], true) : []),
  ]
  for (const search of searches) {
    const places = search()
    if (places.length > 0) return places
  }
  return []
}

function rangePlace(page: Page, start: number, end: number): Place {
  const { literal } = cut(page, start, end)
  const holder = holderOf(page, { start, end })
  if (literal === undefined || !holder || holder.name === 'plaintext') return textPlace(page, { start, end })
  if (holder.name === 'script' && start >= holder.innerStart) {
    const text = page.source.slice(holder.innerStart, holder.innerEnd)
    return dataPlace(holder, { text, at: start - holder.innerStart }, end - start)
  }
  const named = /([^\s=]+)\s*=\s*(?:"[^"]*|'[^']*|[^\s"']*)$/.exec(page.source.slice(holder.start, start).slice(-2_000))
  const holding = Object.entries(holder.attribs).filter(
    ([, text]) => start < holder.innerStart && text.includes(literal),
  )
  const [attr, text] = holding.find(([name]) => name === named?.[1]?.toLowerCase()) ?? holding[0] ?? []
  if (text === undefined) return { span: { start, end, literal }, holder: null, isWhole: false }
  return dataPlace(holder, { attr, text, at: text.indexOf(literal) }, literal.length)
}

function misplaced({ context: { page } }: Scope, message: string): ProblemError {
  const fix = 'Point at the value again, inside the page or the record that the rule is for.'
  return new ProblemError({ code: 'not-on-page', message, fix, url: page.url }, 'wrong-input')
}

/** The places that a pointer may mean, in the order of the page. There is at least one. */
export function placesOf(scope: Scope, pointer: Pointer): Place[] {
  const { page } = scope.context
  if ('range' in pointer) {
    const [start, end] = pointer.range
    if (start >= end) throw misplaced(scope, 'Nothing is selected.')
    if (!holds(scope.span, { start, end })) throw misplaced(scope, 'The selection lies outside what the rule reads.')
    return [rangePlace(page, start, end)]
  }
  const element = pointer.node === undefined ? undefined : page.tree.elements[pointer.node]
  if ('value' in pointer) {
    const near = closest(element ?? null, (each) => placesOfValue(narrowedTo(scope, each), pointer.value).length > 0)
    const places = placesOfValue(near ? narrowedTo(scope, near) : scope, pointer.value)
    if (places.length === 0) throw notOnPage(scope, pointer.value)
    return places
  }
  if (!element || !(holds(scope.span, element) || ownElements(scope.span).includes(element)))
    throw misplaced(scope, 'That element lies outside what the rule reads.')
  if (pointer.attr === undefined) return [elementPlace(element)]
  const text = attribute(element, pointer.attr)
  if (text === undefined) throw misplaced(scope, `That element has no attribute “${pointer.attr}”.`)
  return [dataPlace(element, { attr: pointer.attr, text, at: 0 }, text.length)]
}

const narrowedTo = (scope: Scope, element: Element): Scope =>
  holds(scope.span, element) ? { ...scope, span: spanOf(element) } : scope

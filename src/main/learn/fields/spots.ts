import { closest, type Element, parentElement } from '../../page/nodes'
import { holds, type Span } from '../../page/span'
import { HEADINGS, tagSet } from '../../page/tags'
import { lineOf } from '../../page/text'
import type { Scope } from '../teach/types'
import { commonLabelsBefore, type Label, labelKeyOf, labelKeysIn } from './labels'
import { callingOf, echoOf, isHeadline, labelEchoOf, namesOtherPrice } from './naming'
import { isDeclared, type Place } from './places'
import { type Field, valueAt } from './reading'
import { type Run, runsAround, runsIn } from './runs'
import { isStruck } from './struck'

/** A place that may be the field's own in the site's template. */
export interface Spot extends Place {
  scope: Scope
  /** What the field's value is there. */
  value: string
  labels: Label[]
  /** The words that label it, in its own text or in the one before; empty if there are none. */
  caption: string
  /** A label that was marked as the start of the value, as in "Engine: V6", and that other scopes have too. */
  lead: string
  /** The text after it, where that is its label, as in a list of people and their parts. */
  trailer?: Run
  /** From 0 to 1: how far its label, class or key says the field's name. */
  echo: number
  /** No other words share its text nodes. */
  standsAlone: boolean
  /** Log-odds that it is the place meant, before any other page is read. */
  odds: number
}

export interface Setting {
  field: Field
  peers: Scope[]
  /** Where the scope's other fields stand. */
  neighbours: Span[]
}

const MARGINS = tagSet('nav footer aside')
const MARGIN_NAME = /^(?:nav|navbar|navigation|menu|footer|related|similar)$/
const KEY_CHARS = 40
const OWN_CAPTION = /(\p{L}[^:：|,;]{0,40})[:：]\s*\p{Sc}?$/u
const LEAD = /^(?:\p{L}[\p{L} .]{1,30}[:：](?!\/)|(?:by|rated|published|posted|released) )/iu
const BOILERPLATE_RUNS = 4
/** At this many texts from the other fields, nearness counts half. */
const NEAR_RUNS = 15
const ODDS = {
  echo: 1.5,
  label: 0.6,
  heading: 1.2,
  nearness: 0.7,
  margin: -1,
  hidden: -0.6,
  unshown: -1.1,
  later: -0.25,
  boilerplate: -1.2,
  menu: -1.3,
  struck: -1,
  wholePart: -0.3,
  fraction: -3,
  taken: -0.8,
  declared: -0.9,
  attribute: -1.8,
  linkedData: -2,
  script: -3,
}

const isMargin = ({ name, attribs: { id = '', class: classes = '' } }: Element) =>
  MARGINS.has(name) || `${id} ${classes}`.split(/\s+/).some((each) => MARGIN_NAME.test(each))

const isHidden = ({ attribs }: Element) => 'hidden' in attribs || /display:\s*none/i.test(attribs.style ?? '')

/** The text that shares a text node, an attribute or a script's string with the value. */
function restOf({ context: { page } }: Scope, { span, holder, data, isWhole }: Place): [string, string] {
  if (isWhole) return ['', '']
  if (data) {
    const end = data.at + (span.literal?.length ?? 0)
    const [before, after] = [data.text.slice(Math.max(data.at - 200, 0), data.at), data.text.slice(end, end + 200)]
    const isKeyed = holder?.name === 'script' || /^\s*[[{]/.test(data.text)
    if (!isKeyed) return [before, after]
    return [/(?:["']|:\s*(?=$))([^"']*)$/.exec(before)?.[1] ?? before, /^[^"',;}]*/.exec(after)?.[0] ?? '']
  }
  const runs = runsIn(page, span)
  const [start, end] = [runs[0]?.node.start ?? span.start, runs.at(-1)?.node.end ?? span.end]
  return [
    lineOf(page, { start: Math.max(start, span.start - 400), end: span.start }),
    lineOf(page, { start: span.end, end: Math.min(end, span.end + 400) }),
  ]
}

/** The more words a value has to be cut from, the less likely it is that the template puts it there. */
function oddsOfCut([before, after]: [string, string]): number {
  const isLabelled = /[:：]\s*\P{L}{0,3}$/u.test(before)
  const left = `${isLabelled ? '' : before} ${after}`.match(/[\p{L}\p{N}]/gu)?.length ?? 0
  const isUndelimited = /[\p{L}\p{N}]\s*$/u.test(before) || /^\s*[\p{L}\p{N}]/u.test(after)
  if (left <= 3) return before || after ? -0.2 : 0
  return -0.7 - (isUndelimited ? 0.6 : 0) - Math.log1p(left / 25)
}

function oddsOfMedium(place: Place): number {
  if (!place.data) return 0
  if (place.data.attr === undefined) return isDeclared(place) ? ODDS.linkedData : ODDS.script
  return isDeclared(place) ? ODDS.declared : ODDS.attribute
}

function echoAt({ name }: Field, { holder, data }: Place, before: string, label: Label | undefined): number {
  const said = (text: string) => echoOf(name, text)
  if (data && data.attr !== 'content') {
    const key = data.text.slice(Math.max(data.at - KEY_CHARS, 0), data.at)
    const [own = '', outer = ''] = [key.split(/[,;{]/).at(-1), /[^,]*\{[^}]*$/.exec(key)?.[0]]
    const calling = holder && data.attr === 'value' ? callingOf(holder) : ''
    return Math.max(said(`${data.attr ?? ''} ${own} ${calling}`), said(outer) * 0.7)
  }
  const labelEcho = label && label.strength > 0.2 ? labelEchoOf(name, label.run.text) : 0
  let echo = Math.max(said(before.slice(-KEY_CHARS)), labelEcho)
  for (let [at, weight] = [holder, 1]; at && weight > 0.3; at = parentElement(at), weight *= 0.7)
    echo = Math.max(echo, said(callingOf(at)) * weight)
  // A class may say "price" of any price, and then the label tells which.
  return labelEcho > 0 ? (echo + labelEcho) / 2 : echo
}

/** A price may have an element each for its sign, its whole part and its fraction. */
function oddsOfFragment({ context: { page }, span: scope }: Scope, { span, holder }: Place, value: string): number {
  const parent = holder && parentElement(holder)
  if (!parent || !/^\d[\d,]*$/.test(value)) return 0
  const { before, after } = runsAround(page, scope, span, 1)
  const [previous = '', next = ''] = [before, after].map(([run]) => (run && holds(parent, run.node) ? run.text : ''))
  if (/^\d*[.,]$/.test(previous)) return ODDS.fraction
  return /^\p{Sc}$/u.test(previous) || /^[.,]\d*$/.test(next) ? ODDS.wholePart : 0
}

/** Whether the other scopes all have the same texts as stand at and around a span, as in a menu. */
function isBoilerplate({ context: { page }, span: scope }: Scope, span: Span, peers: Scope[]): boolean {
  const { before, after } = runsAround(page, scope, span, BOILERPLATE_RUNS)
  const texts = [...runsIn(page, span), ...before, ...after].map(({ text }) => labelKeyOf(text))
  return peers.length > 0 && texts.every((key) => peers.every((peer) => labelKeysIn(peer).has(key)))
}

/** Whether a span is one link in a row of its like. A logo is not, and may be all that names a shop's one brand. */
function isAmongLinks({ context: { page }, span: scope }: Scope, span: Span): boolean {
  const { before, after } = runsAround(page, scope, span, BOILERPLATE_RUNS)
  const [own] = runsIn(page, span)
  const holder = own && parentElement(own.node)
  const isTwin = ({ node }: Run) => {
    const other = parentElement(node)
    return other?.name === holder?.name && other?.attribs.class === holder?.attribs.class
  }
  const isLink = !!holder && !!closest(holder, ({ name }) => name === 'a')
  return isLink && [before, after].some((runs) => runs.length > 0 && runs.every(isTwin))
}

function leadOf(value: string, peers: Scope[]): string {
  const lead = LEAD.exec(value)?.[0]
  const has = ({ context, span }: Scope, words: string) =>
    runsIn(context.page, span).some(({ text }) => text.startsWith(words))
  return lead && peers.filter((peer) => has(peer, lead)).length * 2 > peers.length ? lead : ''
}

function trailerOf({ context: { page }, span: scope }: Scope, span: Span, { name }: Field): Run | undefined {
  const [next] = runsAround(page, scope, span, 1).after
  return next && !/[:：]$/.test(next.text) && labelEchoOf(name, next.text) === 1 ? next : undefined
}

function nearnessOf({ context: { page } }: Scope, span: Span, neighbours: Span[]): number {
  const gaps = neighbours.map(
    (other) => runsIn(page, { start: Math.min(span.end, other.end), end: Math.max(span.start, other.start) }).length,
  )
  return 1 / (1 + Math.min(...gaps) / NEAR_RUNS)
}

function oddsOfStanding(scope: Scope, place: Place, { field, neighbours, peers }: Setting): number {
  const { span, holder, data } = place
  const within = (test: (element: Element) => boolean) => {
    const found = closest(holder, test)
    return !!found && holds(scope.span, found) && found !== scope.span.element
  }
  if (data) return within(({ name }) => MARGINS.has(name)) ? ODDS.margin : 0

  const terms: [boolean | number, number][] = [
    [
      (within(({ name }) => name === 'h1') ? 1 : Number(within(({ name }) => HEADINGS.has(name))) * 0.4) *
        (isHeadline(field.name) ? 1 : 0.3),
      ODDS.heading,
    ],
    [within(isMargin), ODDS.margin],
    [isStruck(scope, holder), ODDS.struck],
    [within(isHidden), ODDS.hidden],
    [runsIn(scope.context.page, span).some(({ isShown }) => !isShown), ODDS.unshown],
    [isBoilerplate(scope, span, peers), ODDS.boilerplate + (isAmongLinks(scope, span) ? ODDS.menu : 0)],
    [neighbours.some(({ start, end }) => start === span.start && end === span.end), ODDS.taken],
    [nearnessOf(scope, span, neighbours), ODDS.nearness],
  ]
  return terms.reduce((sum, [share, odds]) => sum + Number(share) * odds, 0)
}

/** The places that can be read as the field, the likeliest first. */
export function spotsOf(scope: Scope, places: Place[], setting: Setting): Spot[] {
  const spots = places.flatMap((place): Spot[] => {
    const value = valueAt(setting.field, scope, place.span)
    if (value === undefined) return []
    const labels = place.holder?.name === 'script' ? [] : commonLabelsBefore(scope, place.span, setting.peers)
    const rest = restOf(scope, place)
    const label = place.data || /\p{L}/u.test(rest[0]) ? undefined : labels[0]
    const ownCaption = place.data ? undefined : OWN_CAPTION.exec(rest[0])?.[1]
    const lead = place.data ? '' : leadOf(value, setting.peers)
    const echo = echoAt(setting.field, place, lead || rest[0], lead ? undefined : label)
    const trailer = place.isWhole && !place.data && echo === 0 ? trailerOf(scope, place.span, setting.field) : undefined
    const caption = ownCaption ?? (label && label.strength >= 0.5 ? label.run.text : '')
    const odds =
      oddsOfMedium(place) +
      oddsOfCut(rest) +
      oddsOfStanding(scope, place, setting) +
      echo * ODDS.echo +
      (ownCaption ? 1 : (label?.strength ?? 0)) * ODDS.label +
      (namesOtherPrice(setting.field.name, caption) ? ODDS.struck : 0) +
      oddsOfFragment(scope, place, value)
    return [{ ...place, scope, value, labels, caption, lead, trailer, echo, standsAlone: rest.join('') === '', odds }]
  })
  // Of places that are about as good, the first is the page's own, and the rest repeat it or speak of other things.
  const rivalsBefore = (spot: Spot, at: number) => spots.slice(0, at).filter(({ odds }) => odds > spot.odds - 1).length
  return spots
    .map((spot, at) => ({ ...spot, odds: spot.odds + ODDS.later * Math.log1p(rivalsBefore(spot, at)) }))
    .sort((a, b) => b.odds - a.odds)
}

import { closest, type Element, parentElement } from '../../page/nodes'
import { holds, type Span } from '../../page/span'
import { tagSet } from '../../page/tags'
import { lineOf } from '../../page/text'
import type { Scope } from '../teach/types'
import { commonLabelsBefore, type Label, labelKeyOf, labelKeysIn } from './labels'
import { callingOf, echoOf, labelEchoOf } from './naming'
import type { Place } from './places'
import { type Field, valueAt } from './reading'
import { runsAround, runsIn } from './runs'

/** A place that may be the field's own in the site's template. */
export interface Spot extends Place {
  scope: Scope
  /** What the field's value is there. */
  value: string
  labels: Label[]
  /** From 0 to 1: how far its label, class or key says the field's name. */
  echo: number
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
const STRUCK = tagSet('del s strike')
const KEY_CHARS = 40
const BOILERPLATE_RUNS = 4
/** At this many texts from the other fields, nearness counts half. */
const NEAR_RUNS = 15
const ODDS = {
  echo: 1.5,
  label: 0.7,
  heading: 1.2,
  nearness: 0.7,
  margin: -1,
  hidden: -0.6,
  boilerplate: -1.2,
  struck: -1,
  fragment: -0.8,
  taken: -0.8,
  declared: -0.9,
  attribute: -1.8,
  linkedData: -2,
  script: -3,
}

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
  return -0.5 - (isUndelimited ? 0.5 : 0) - Math.log1p(left / 25)
}

function oddsOfMedium({ holder, data }: Place): number {
  if (!data) return 0
  if (data.attr === undefined) return /ld\+json/i.test(holder?.attribs.type ?? '') ? ODDS.linkedData : ODDS.script
  return data.attr === 'content' || data.attr === 'datetime' ? ODDS.declared : ODDS.attribute
}

function echoAt({ name }: Field, { holder, data }: Place, before: string, label: Label | undefined): number {
  const said = (text: string) => echoOf(name, text)
  if (data && data.attr !== 'content') {
    const key = data.text.slice(Math.max(data.at - KEY_CHARS, 0), data.at)
    const [own = '', outer = ''] = [key.split(/[,;{]/).at(-1), /[^,]*\{[^}]*$/.exec(key)?.[0]]
    const calling = holder && data.attr === 'value' ? callingOf(holder) : ''
    return Math.max(said(`${data.attr ?? ''} ${own} ${calling}`), said(outer) * 0.7)
  }
  let echo = Math.max(
    said(before.slice(-KEY_CHARS)),
    label && label.strength > 0.2 ? labelEchoOf(name, label.run.text) : 0,
  )
  for (let [at, weight] = [holder, 1]; at && weight > 0.3; at = parentElement(at), weight *= 0.7)
    echo = Math.max(echo, said(callingOf(at)) * weight)
  return echo
}

/** Whether it is the whole part of a price whose sign and fraction have elements of their own. */
function isFragment({ context: { page }, span: scope }: Scope, { span, holder, isWhole }: Place, value: string) {
  const parent = holder && parentElement(holder)
  if (!isWhole || !parent || !/^\d[\d,]*$/.test(value)) return false
  const { before, after } = runsAround(page, scope, span, 1)
  return [...before, ...after].some(({ node, text }) => holds(parent, node) && /^(?:\p{Sc}|[.,]\d\d)$/u.test(text))
}

/** Whether the other scopes all have the same texts as stand at and around a span, as in a menu. */
function isBoilerplate({ context: { page }, span: scope }: Scope, span: Span, peers: Scope[]): boolean {
  const { before, after } = runsAround(page, scope, span, BOILERPLATE_RUNS)
  const texts = [...runsIn(page, span), ...before, ...after].map(({ text }) => labelKeyOf(text))
  return peers.length > 0 && texts.every((key) => peers.every((peer) => labelKeysIn(peer).has(key)))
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
  const isUnseen = within(isHidden) || !runsIn(scope.context.page, span).every(({ isShown }) => isShown)
  const isHeadline = /^(?:title|name|headline|model|product)$/i.test(field.name)
  const terms: [boolean | number, number][] = [
    [within(({ name }) => name === 'h1') && (isHeadline ? 1 : 0.3), ODDS.heading],
    [within(({ name }) => MARGINS.has(name)), ODDS.margin],
    [within(({ name }) => STRUCK.has(name)), ODDS.struck],
    [isUnseen, ODDS.hidden],
    [isBoilerplate(scope, span, peers), ODDS.boilerplate],
    [neighbours.some(({ start, end }) => start === span.start && end === span.end), ODDS.taken],
    [nearnessOf(scope, span, neighbours), ODDS.nearness],
  ]
  return terms.reduce((sum, [share, odds]) => sum + Number(share) * odds, 0)
}

/** The places that can be read as the field, the likeliest first. */
export function spotsOf(scope: Scope, places: Place[], setting: Setting): Spot[] {
  const spots = places.flatMap((place, order): Spot[] => {
    const value = valueAt(setting.field, scope, place.span)
    if (value === undefined) return []
    const labels = place.holder?.name === 'script' ? [] : commonLabelsBefore(scope, place.span, setting.peers)
    const rest = restOf(scope, place)
    const label = place.data || /\p{L}/u.test(rest[0]) ? undefined : labels[0]
    const echo = echoAt(setting.field, place, rest[0], label)
    const odds =
      oddsOfMedium(place) +
      oddsOfCut(rest) +
      oddsOfStanding(scope, place, setting) +
      echo * ODDS.echo +
      (/\p{L}[:：]\s*$/u.test(rest[0]) && !place.data ? 1 : (label?.strength ?? 0)) * ODDS.label +
      (isFragment(scope, place, value) ? ODDS.fragment : 0) -
      0.1 * Math.log1p(order)
    return [{ ...place, scope, value, labels, echo, odds }]
  })
  return spots.sort((a, b) => b.odds - a.odds)
}

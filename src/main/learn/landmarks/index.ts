import { bestOf, shareOf } from '../../../shared/counts'
import { compileRegex } from '../../../shared/regex'
import type { RuleObject } from '../../../shared/source/types'
import { findSpans, plainValue } from '../../extract/find'
import type { Span } from '../../page/span'
import type { Scope } from '../teach/types'
import { type Chain, chainsTo, patternsOf, type Search } from './chains'
import { tokensOf } from './tokens'

// Stalker (Muslea, Minton and Knoblock, 1999): chains of landmarks, learned by sequential covering.

export interface LandmarkExample {
  scope: Scope
  span: Span
}

/** A scope's source, with the offsets of the value in it. */
interface Sample {
  scope: Scope
  text: string
  start: number
  end: number
  value: string
}

/** How many characters on each side of a value are read for landmarks. */
const WINDOW = 1500
const MOST_OTHERS = 8
const MOST_TRIED = 8
/** A value this many times as long as the example's has run past its end. */
const OVERRUN = 20

const sourceOf = ({ context, span }: Scope) => span.literal ?? context.page.source.slice(span.start, span.end)

function sampleOf({ scope, span }: LandmarkExample): Sample[] {
  const { page } = scope.context
  const { element, literal } = span
  const isWhole = element && literal === undefined
  const from = isWhole ? Math.max(span.start, element.innerStart) : span.start
  const raw = page.source.slice(from, isWhole ? Math.min(span.end, element.innerEnd) : span.end)
  const own = (literal ?? raw).trim()
  const start = from - scope.span.start + raw.indexOf(own)
  if (!own || !raw.includes(own) || start < 0) return []
  return [{ scope, text: sourceOf(scope), start, end: start + own.length, value: plainValue(page, {}, span) }]
}

function valueIn({ context: { page }, span }: Scope, rule: RuleObject): string {
  const [found] = findSpans(page, rule, span, 'first')
  return found ? plainValue(page, rule, found) : ''
}

/** The matches of a landmark in one text, found once. */
function matcherOf(text: string): (pattern: string) => [start: number, end: number][] {
  const known = new Map<string, [number, number][]>()
  return (pattern) => {
    const matches =
      known.get(pattern) ??
      Array.from(text.matchAll(compileRegex(pattern, 'g')), ({ index, 0: match }): [number, number] => [
        index,
        index + match.length,
      ])
    known.set(pattern, matches)
    return matches
  }
}

/** The searches for a value's beginning, from either direction, and for its end. Null where the scope's edge serves. */
function searchesOf(seed: Sample, otherTexts: string[]) {
  const { text, start, end } = seed
  const isMarkup = ['html', 'xml'].includes(seed.scope.context.page.kind)
  const isTemplate = (token: string) => shareOf(otherTexts, (other) => !other.includes(token)) <= 0.5
  const read = (from: number, to: number) => tokensOf(text, [Math.max(from, 0), to], isMarkup, isTemplate)
  const [before, after] = [read(start - WINDOW, start), read(end, end + WINDOW)]
  const inside = tokensOf(text, [Math.max(start, end - WINDOW), end], isMarkup, () => false)
  const tokens = [...before, ...inside, ...after]
  const [lastBefore, firstAfter] = [before.at(-1), after[0]]
  const matchesOf = matcherOf(text)

  function forwards(patterns: string[], from: number): [number, number] | undefined {
    let found: [number, number] | undefined = [from, from]
    for (const pattern of patterns) {
      const at: number = found?.[1] ?? Number.POSITIVE_INFINITY
      found = matchesOf(pattern).find(([each]) => each >= at)
    }
    return found
  }

  function backwards(patterns: string[]): [number, number] | undefined {
    let found: [number, number] | undefined = [text.length, text.length]
    for (const pattern of patterns) {
      const at: number = found?.[0] ?? -1
      found = matchesOf(pattern).findLast(([, each]) => each <= at)
    }
    return found
  }

  const gap = (from: number | undefined, to: number | undefined) =>
    from === undefined || to === undefined || from > to ? null : to - from
  const begin = { text, tokens, anchor: before.length - 1, outwards: -1 } as const
  return {
    start: lastBefore && { ...begin, from: -1, shortfall: (chain) => gap(forwards(chain, 0)?.[1], lastBefore.end) },
    end: lastBefore && { ...begin, from: 1, shortfall: (chain) => gap(lastBefore.end, backwards(chain)?.[1]) },
    stop: firstAfter && {
      text,
      tokens: [...inside, ...after],
      anchor: inside.length,
      outwards: 1,
      from: -1,
      shortfall: (chain) => gap(forwards(chain, start)?.[0], firstAfter.start),
    },
  } satisfies Record<string, Search | undefined>
}

const written = (chain: Chain) => (chain.landmarks.length > 1 ? patternsOf(chain) : patternsOf(chain).join())

/** The best rule that gives the first sample its value, and no other sample a wrong one. */
function disjunctOf(samples: [Sample, ...Sample[]], others: Scope[], from: 'start' | 'end'): RuleObject | undefined {
  const [seed] = samples
  const searches = searchesOf(seed, others.map(sourceOf))
  const beginning = searches[from]
  const closing = /^<\/[a-z][\w-]*>/i.exec(seed.text.slice(seed.end).trimStart())?.[0].toLowerCase()
  const stops = searches.stop ? chainsTo(searches.stop, () => true).slice(0, MOST_TRIED) : []
  // The engine pairs a closing tag with the element that `begin` opened, however many like it stand between.
  const ends = searches.stop ? [...new Set([closing ?? [], stops.map(written)].flat(1))] : [undefined]

  function rulesOf(chain: Chain | undefined): RuleObject[] {
    const head = { ...(chain && { begin: written(chain) }), ...(chain && from === 'end' && { from }) }
    return ends.map((end) => (end === undefined ? head : { ...head, end }))
  }
  const isRight = (rule: RuleObject, sample: Sample) => valueIn(sample.scope, rule) === sample.value
  const isSound = (rule: RuleObject) =>
    isRight(rule, seed) && samples.every((sample) => ['', sample.value].includes(valueIn(sample.scope, rule)))
  const bestEnding = (chain: Chain | undefined) =>
    samples.length === 1
      ? rulesOf(chain).find(isSound)
      : bestOf(rulesOf(chain).filter(isSound), (rule) => shareOf(samples, (sample) => isRight(rule, sample)))

  if (!beginning) return from === 'start' && searches.stop ? bestEnding(undefined) : undefined
  const chains = chainsTo(beginning, (chain) => samples.length === 1 || !!bestEnding(chain))
  const rules = chains.slice(0, MOST_TRIED * samples.length).flatMap((chain) => bestEnding(chain) ?? [])
  const isPlausible = (value: string) => value !== '' && value.length <= (seed.value.length + 5) * OVERRUN
  return bestOf(
    rules,
    (rule) =>
      samples.filter((sample) => isRight(rule, sample)).length +
      shareOf(others, (other) => isPlausible(valueIn(other, rule))) / 2,
  )
}

/** Rules to try in turn, each learned from the samples that those before it leave. */
function covering(samples: Sample[], others: Scope[], from: 'start' | 'end'): RuleObject[] {
  const [seed, ...rest] = samples
  if (!seed) return []
  const rule = disjunctOf([seed, ...rest], others, from)
  const left = rest.filter(({ scope, value }) => !rule || valueIn(scope, rule) !== value)
  return [...(rule ? [rule] : []), ...covering(left, others, from)]
}

/**
 * `begin`/`end` rules for marked values: first those that seek forwards, then those that seek from the end. Either set,
 * tried in turn, covers the examples. `others` are unmarked scopes, which tell a template's words from its data.
 */
export function learnLandmarks(examples: LandmarkExample[], others: Scope[] = []): RuleObject[] {
  const samples = examples.flatMap(sampleOf)
  return (['start', 'end'] as const).flatMap((from) => covering(samples, others.slice(0, MOST_OTHERS), from))
}

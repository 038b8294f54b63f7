import { distance } from 'fastest-levenshtein'
import { ProblemError } from '../../../shared/problem'
import { clipped } from '../../../shared/source/fault'
import type { Scope } from '../teach/types'
import { compact, runsIn } from './runs'

const COMPARED_CHARS = 200
const SHORTLIST = 30
const LONGEST_RUN_CHARS = 5_000
const SHOWN = 3
const LEAST_LIKENESS = 0.3

const pairsOf = (text: string) => new Set(Array.from({ length: text.length - 1 }, (_, at) => text.slice(at, at + 2)))

/** A text, and each stretch of it that has as many words as the value. */
function stretchesOf(text: string, wordCount: number): string[] {
  const words = text.slice(0, LONGEST_RUN_CHARS).split(' ')
  return [text, ...words.map((_, at) => words.slice(at, at + wordCount).join(' '))]
}

/** The texts of a scope that are most like a value. */
function nearestTexts({ context: { page }, span }: Scope, value: string): string[] {
  const wanted = compact(value).slice(0, COMPARED_CHARS)
  const pairs = [...pairsOf(wanted)]
  const likenessOf = (text: string) => {
    const other = compact(text).slice(0, COMPARED_CHARS)
    return 1 - distance(wanted, other) / Math.max(wanted.length, other.length)
  }
  const ranked = [...new Set(runsIn(page, span).map(({ text }) => text))]
    .map((text) => {
      const own = compact(text)
      return { text, sharedPairs: pairs.filter((pair) => own.includes(pair)).length }
    })
    .sort((a, b) => b.sharedPairs - a.sharedPairs || a.text.length - b.text.length)
    .slice(0, SHORTLIST)
    .map(({ text }) =>
      stretchesOf(text, value.trim().split(/\s+/).length)
        .map((stretch) => ({ text: stretch, likeness: likenessOf(stretch) }))
        .reduce((best, each) => (each.likeness > best.likeness ? each : best)),
    )
    .sort((a, b) => b.likeness - a.likeness)
  const least = Math.max(LEAST_LIKENESS, (ranked[0]?.likeness ?? 0) * 0.8)
  return [...new Set(ranked.filter(({ likeness }, at) => at === 0 || likeness >= least).map(({ text }) => text))]
}

export function notOnPage(scope: Scope, value: string): ProblemError {
  const { page } = scope.context
  const nearest = nearestTexts(scope, value)
    .slice(0, SHOWN)
    .map((text) => `“${clipped(text)}”`)
  const where = scope.span.end - scope.span.start < page.source.length ? 'in this part of the page' : 'on the page'
  const hint = nearest.length > 0 ? `The nearest text is ${nearest.join(', then ')}.` : 'There is no text there.'
  return new ProblemError(
    {
      code: 'not-on-page',
      message: `“${clipped(value)}” is not ${where}. ${hint}`,
      fix: 'Give the value as the page shows it. What a script adds in a browser is not in the page.',
      url: page.url,
    },
    'wrong-input',
  )
}

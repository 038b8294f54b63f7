import type { Match } from '../../shared/api'
import type { KeyPath, StepObject, Structure } from '../../shared/source/types'
import type { Page } from '../page/page'
import { placeOf, type Span } from '../page/span'
import { lineOf, oneLine } from '../page/text'
import { contextOf, type Settings } from './context'
import { followFeed } from './feeds/step'
import type { Observer } from './fields'
import { followStep } from './links'
import { nextPage } from './next-page'
import { readTarget } from './target'

/** One depth of a configurator: the step that is applied to its page, or none on the target. */
export interface Probe {
  configurator: number
  depth: number
  step?: StepObject
  structure: Structure
  /** The place in the script of the `extract` step that the structure stands for. */
  extract?: number
}

const MOST_PLACES = 500
const MOST_VALUES = 5
const VALUE_LENGTH = 160

function shown(page: Page, value: unknown): string {
  if (typeof value !== 'object' || value === null) return String(value)
  if ('printed' in value && 'iso' in value) return String(value.iso ?? `${value.printed} (day or month first?)`)
  if (('html' in value || 'raw' in value) && 'text' in value) return String(value.text)
  return 'start' in value && 'end' in value ? lineOf(page, value as Span) : JSON.stringify(value)
}

/** Runs the scanner's own reading of a page, and tells what each step and rule matched. */
export function probePage(page: Page, { configurator, depth, step, structure, extract }: Probe, settings: Settings) {
  const matches = new Map<string, Match & { runs: number; hits: number }>()
  const observer: Observer = (path, { spans, value, problem }) => {
    const match = matches.get(path.join()) ?? {
      path,
      configurator,
      depth,
      count: 0,
      places: [],
      values: [],
      runs: 0,
      hits: 0,
    }
    matches.set(path.join(), match)
    const values = value === null ? [] : [value].flat()
    match.runs++
    match.hits += Math.min(values.length, 1)
    match.count += values.length
    match.problem ??= problem
    match.places.push(...spans.slice(0, MOST_PLACES - match.places.length).map((span) => placeOf(page, span)))
    const wanted = values.slice(0, MOST_VALUES - match.values.length)
    match.values.push(...wanted.map((each) => oneLine(shown(page, each).slice(0, VALUE_LENGTH))))
  }

  const context = contextOf(page, settings, structure, observer)
  const base: KeyPath = ['configurators', configurator]
  let links: string[] = []
  let sitemaps: string[] = []
  if (step?.feed) {
    const found = followFeed(context, step, [...base, 'path', depth + 1], { structure, settings })
    links = found.links.map(({ url }) => url)
    sitemaps = found.sitemaps?.map(({ url }) => url) ?? []
  } else if (step) {
    const path = [...base, 'path', depth + 1]
    links = followStep(context, step, path, settings.ignoreParams).links.map(({ url }) => url)
    nextPage(context, step, path, links.length === 0)
  } else
    readTarget(context, {
      structure,
      settings,
      path: [...base, ...(extract === undefined ? [] : ['script', extract]), 'structure'],
    })

  const counted = [...matches.values()].map(
    ({ runs, hits, ...match }): Match => (runs > 1 ? { ...match, count: hits, of: runs } : match),
  )
  return { links, sitemaps, matches: counted }
}

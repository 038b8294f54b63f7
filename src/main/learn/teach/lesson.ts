import { counted } from '../../../shared/counted'
import { spread } from '../../../shared/counts'
import {
  CORE_FIELDS,
  givesMessages,
  type KeyPath,
  type Rule,
  type RuleObject,
  type StepObject,
} from '../../../shared/source/types'
import type { Aim, Mark, Question } from '../../../shared/teaching'
import { decodePage, type Page, type PageBytes } from '../../page/page'
import { placeOf } from '../../page/span'
import { learnField } from '../fields'
import { learnLinks, learnNext } from './links'
import { elementAt, type PageMark, pageScope, placeIn, wrongMark } from './marks'
import { keyPathOf, PLACEHOLDER, recordEdits, recordRuleAt } from './nesting'
import type { Picked } from './records'
import { type Level, recordRuleOf, rulesOf, scopesOf } from './scopes'
import type { Edit, Example, Scope } from './types'

export interface LessonInput extends Level {
  /** The position in the path of the step that is, or would be, applied to the marked pages. */
  stepIndex: number
  aim: Aim
  /** `page` counts in `marked`. */
  marks: (Omit<Mark, 'url'> & { page: number })[]
  marked: PageBytes[]
  /** Unmarked pages like them; for `next`, the page that the mark leads to. */
  samples: PageBytes[]
}

export interface LessonResult {
  /** To be made in turn, on the configurator. The last is the rule that was asked for. */
  edits: Edit[]
  summary: string
  question: Question | null
}

const MOST_OTHERS = 60

function picksOf(marks: PageMark[], level: Level): Picked[] {
  const scopes = new Map(marks.map(({ page }) => [page, pageScope(page, level)]))
  return marks.flatMap(({ page, at, excludes }) => {
    const scope = scopes.get(page)
    return scope ? { scope, element: elementAt(scope, at), excludes } : []
  })
}

/** The keys of the rules that cut messages from a page. */
const OF_MESSAGES = ['begin', 'end', 'items', 'fields', ...CORE_FIELDS] as const

function linksLesson(marks: PageMark[], input: LessonInput): LessonResult {
  const { step, structure, stepIndex } = input
  const { css, count } = learnLinks(picksOf(marks, input))
  // A page that was the target becomes a listing. It takes its paging along, and its messages become entries.
  const { next, pages } = step ?? structure
  const hadMessages = !step && !!structure.items && marks.some(({ page }) => scopesOf(page, input, []).length > 0)
  const ofEntry = Object.entries(structure).filter(
    ([key]) => key === 'fields' || (key !== 'link' && CORE_FIELDS.some((field) => field === key)),
  )
  const entry = hadMessages && ofEntry.length > 0 ? Object.fromEntries(ofEntry) : step?.entry
  const moved = step ? [] : ['pages', 'next', ...(hadMessages ? OF_MESSAGES : [])]
  const left = Object.entries(structure).filter(([key]) => !moved.includes(key))
  const value: StepObject = { css, entry, next, pages }
  return {
    edits: [
      ...(left.length < Object.keys(structure).length
        ? [{ path: ['structure'], value: left.length > 0 ? Object.fromEntries(left) : undefined }]
        : []),
      { path: ['path', stepIndex], value },
    ],
    summary: `Follows ${counted(count, 'link')}.`,
    question: null,
  }
}

/** A step that is only a mask must become a map before it can hold other keys. */
const stepAsMap = ({ step, stepIndex }: LessonInput): Edit[] =>
  step ? [{ path: ['path', stepIndex], value: step }] : []

/** What the operator has written by hand to trim or to read a value goes on applying. */
function withOptionsOf(old: Rule | false | undefined, rule: Rule): Rule {
  const [first] = [old || []].flat()
  const { replace, remove, format } = typeof first === 'object' ? first : ({} as RuleObject)
  if (!replace && !remove && !format) return rule
  const rules = [rule]
    .flat()
    .map((each) => ({ replace, remove, format, ...(typeof each === 'string' ? { css: each } : each) }))
  const ordered = rules.map(({ replace, remove, format, ...kind }) => ({ ...kind, remove, format, replace }))
  return ordered.length > 1 ? ordered : (ordered[0] ?? rule)
}

function nextLesson(marks: PageMark[], samples: Page[], input: LessonInput): LessonResult {
  const { step, stepIndex, settings } = input
  const [pick] = picksOf(marks.slice(-1), input)
  if (!pick) throw wrongMark('nothing-marked', 'Nothing is marked.', 'Mark the link to the next page.')
  const { rule, isVerified } = learnNext(pick, samples[0], settings)
  const base: KeyPath = step ? ['path', stepIndex] : ['structure']
  return {
    edits: [...stepAsMap(input), { path: [...base, 'next'], value: rule }],
    summary: isVerified
      ? 'Tried on the next page too.'
      : 'It could not be tried on the next page; Browse will show how far it leads.',
    question: null,
  }
}

function examplesOf(marks: PageMark[], scopesOn: Map<Page, Scope[]>, level: Level, unit: string): Example[] {
  const what = unit === 'page' ? 'the structure’s “begin” and “end”' : `every ${unit}`
  const widening = ['message', 'record'].includes(unit) ? `mark the whole ${unit} with Record` : 'widen that rule'
  return marks.flatMap(({ page, at }): Example[] => {
    const scopes = scopesOn.get(page) ?? []
    if (!at) return scopes.map((scope) => ({ scope, at }))
    const place = placeIn(scopes, pageScope(page, level), at)
    if (place) return [{ scope: place.scope, at }]
    throw wrongMark(
      'outside-scope',
      `The mark lies outside ${what}, so no rule there can reach it.`,
      `Mark a value inside, or first ${widening}.`,
    )
  })
}

function valueLesson(
  aim: Aim & { kind: 'value' },
  marks: PageMark[],
  samples: Page[],
  input: LessonInput,
): LessonResult {
  const { step, structure, stepIndex } = input
  const [within, name = ''] = [aim.field.slice(0, -1), aim.field.at(-1)]
  const unit = within.length > 0 ? 'record' : step ? 'teaser' : givesMessages(structure) ? 'message' : 'page'
  const pages = new Set([...marks.map(({ page }) => page), ...samples])
  const scopesOn = new Map([...pages].map((page) => [page, scopesOf(page, input, within)]))
  // A later mark corrects an earlier one in the same place.
  const examples = [...new Map(examplesOf(marks, scopesOn, input, unit).map((each) => [each.scope, each])).values()]
  const unmarked = [...scopesOn.values()].flat().filter((scope) => !examples.some((each) => each.scope === scope))
  const others = spread(unmarked, MOST_OTHERS)
  const core = within.length === 0 ? CORE_FIELDS.find((each) => each === name) : undefined
  const siblings = (within.length > 0 ? recordRuleAt(input, within) : rulesOf(input))?.fields ?? {}
  const old = core ? rulesOf(input)[core] : Object.hasOwn(siblings, name) ? siblings[name] : undefined
  if (!core && recordRuleOf(old || undefined)) {
    throw wrongMark(
      'name-taken',
      `“${name}” is the name of a record, with fields of its own.`,
      'Give the value another name.',
    )
  }
  const { rule, foundCount, isVerified, doubt } = learnField({
    name,
    core,
    type: aim.type,
    all: aim.all,
    examples,
    others,
  })

  const base: KeyPath = step ? ['path', stepIndex, 'entry'] : ['structure']
  const holder = [...base, ...keyPathOf(input, within)]
  const holdsPlaceholder = Object.keys(siblings).length === 1 && siblings[PLACEHOLDER.name] === PLACEHOLDER.rule
  const edit = { path: core ? [...base, core] : [...holder, 'fields', name], value: withOptionsOf(old, rule) }
  // Once some page is known to have none, misses on the others are no news.
  const isRare = !isVerified && marks.some(({ at }) => !at)
  const asked = isRare ? undefined : (doubt?.scope ?? (isVerified ? undefined : others[0]))
  const choices = (doubt?.choices ?? []).map(({ value, span }) => ({
    value,
    at: { value, node: asked && placeOf(asked.context.page, span).nodes[0] },
  }))
  return {
    edits: [
      ...stepAsMap(input),
      ...(holdsPlaceholder ? [{ path: [...holder, 'fields'], value: { [name]: rule } }] : []),
      edit,
    ],
    summary:
      others.length > 0
        ? `Found in ${foundCount} of ${counted(others.length, `other ${unit}`)}.`
        : `There is no other ${unit} to try it on.`,
    question: asked
      ? { url: asked.context.page.url, field: aim.field, reason: isVerified ? 'disagreement' : 'unverified', choices }
      : null,
  }
}

/** The edits of a source that some marks call for. */
export function learnLesson(input: LessonInput): LessonResult {
  const { aim, settings } = input
  const [marked = [], samples = []] = [input.marked, input.samples].map((pages) =>
    pages.map((bytes) => decodePage(bytes, settings.encoding)),
  )
  const marks = input.marks.flatMap(({ page, ...mark }) => (marked[page] ? { ...mark, page: marked[page] } : []))
  if (aim.kind === 'value') return valueLesson(aim, marks, samples, input)
  if (aim.kind === 'links') return linksLesson(marks, input)
  if (aim.kind === 'next') return nextLesson(marks, samples, input)
  if (aim.field.length === 0 && input.structure.feed && !input.step)
    throw wrongMark('of-feed', 'A feed is already split into its entries.', 'Mark a value inside an entry.')
  const { edits, count } = recordEdits(aim, marks, input)
  const { step, stepIndex } = input
  const base: KeyPath = step ? ['path', stepIndex, 'entry'] : ['structure']
  return {
    edits: [...stepAsMap(input), ...edits.map(({ path, value }) => ({ path: [...base, ...path], value }))],
    summary: `Takes ${counted(count, aim.field.length > 0 ? 'record' : 'message')} on this page.`,
    question: null,
  }
}

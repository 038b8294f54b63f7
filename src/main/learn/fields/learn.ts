import { spread } from '../../../shared/counts'
import { ProblemError } from '../../../shared/problem'
import { clipped } from '../../../shared/source/fault'
import type { Pointer } from '../../../shared/teaching'
import type { Span } from '../../page/span'
import type { FieldTask, LearnedField, Scope } from '../teach/types'
import { doubtOf } from './doubt'
import { type Lesson, markedValuesOf, meetsDemands } from './lesson'
import { headingOf, markedSpots } from './marks'
import { placesOf } from './places'
import { read } from './reading'
import { search } from './search'
import { type Spot, spotsOf } from './spots'
import { covering, findingIn, isBelieved, withAlternatives, withSpare, withUnderstudy } from './template'
import { ranked } from './trial'

const MOST_OTHERS = 24

/** The places that a pointer may mean, best first. */
export function locate(scope: Scope, pointer: Pointer): Span[] {
  const places = placesOf(scope, pointer)
  const spots = spotsOf(scope, places, { field: { name: '' }, peers: [], neighbours: headingOf(scope) })
  return (spots.length > 0 ? spots : places).map(({ span }) => span)
}

const isSameScope = (a: Scope, b: Scope) => a.context.page === b.context.page && a.span.start === b.span.start

/** For each example, the spots that it may mean. `known` are the spots of the other fields. */
function spotsByExample(task: FieldTask, others: Scope[], known: Spot[]): Spot[][] {
  return task.examples.map(({ scope, at }) => {
    if (!at) return []
    const peers = [...task.examples.map((each) => each.scope).filter((each) => !isSameScope(each, scope)), ...others]
    const near = known.filter((spot) => !spot.data && isSameScope(spot.scope, scope)).map(({ span }) => span)
    return markedSpots(scope, at, { field: task, peers, neighbours: near.length > 0 ? near : headingOf(scope) })
  })
}

function noRule({ name }: FieldTask, spot: Spot | undefined): ProblemError {
  const problem = spot
    ? { message: `No rule takes just “${clipped(spot.value)}”.`, fix: 'Mark a whole element, or whole words.' }
    : { message: `No value is marked for “${name}”.`, fix: 'Mark it on a page that has it.' }
  return new ProblemError({ code: 'no-rule', ...problem, url: spot?.scope.context.page.url }, 'wrong-input')
}

function learnAmong(task: FieldTask, known: Spot[]): { learned: LearnedField; spot: Spot } {
  const others = spread(task.others, MOST_OTHERS)
  const marks = spotsByExample(task, others, known)
  const demands = task.examples.map(({ scope }, at) => ({ scope, value: marks[at]?.[0]?.value ?? null }))
  const lesson: Lesson = { field: task, demands, others }
  const trials = ranked(lesson, search(lesson, marks))
  const verified = withAlternatives(lesson, covering(lesson, trials), trials)
  const template = withSpare(lesson, withUnderstudy(lesson, verified, trials), trials)
  const [lead] = template
  if (!lead) throw noRule(task, marks.flat()[0])

  const rule = template.length > 1 ? template.map((each) => each.rule) : lead.rule
  const foundCount = task.others.filter((scope) =>
    others.includes(scope) ? isBelieved(findingIn(template, others.indexOf(scope))) : read(task, rule, scope),
  ).length
  // A rule that two examples share has been verified by the second.
  const hasHeld = foundCount > 0 || others.length === 0 || markedValuesOf(lesson).length > verified.length
  const isVerified = hasHeld && meetsDemands(lesson, rule)
  return { learned: { rule, foundCount, isVerified, doubt: doubtOf(lesson, template, trials) }, spot: lead.spot }
}

export const learnField = (task: FieldTask): LearnedField => learnAmong(task, []).learned

/** Fields of one page stand together, so each one's place helps to choose among the others' occurrences. */
export function learnFields(tasks: FieldTask[]): LearnedField[] {
  const places = tasks.map((task) =>
    spotsByExample(task, spread(task.others, MOST_OTHERS), []).flatMap((spots) =>
      // Only a value whose place is plain can vouch for the others before it is learned.
      spots[0] && spots[0].odds - (spots[1]?.odds ?? Number.NEGATIVE_INFINITY) > 0.5 ? [spots[0]] : [],
    ),
  )
  return tasks.map((task, at) => {
    const { learned, spot } = learnAmong(task, places.toSpliced(at, 1).flat())
    places[at] = [spot]
    return learned
  })
}

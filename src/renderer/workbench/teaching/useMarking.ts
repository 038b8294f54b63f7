import { useEffect, useMemo, useState } from 'react'
import type { Place } from '../../../shared/api'
import { readSource } from '../../../shared/source/read'
import type { Aim, Mark, Pointer, Question } from '../../../shared/teaching'
import { useStateOf } from '../../common/state'
import type { SourceFile } from '../configurator/sourceFile'
import type { ValidDraft } from '../configurator/useReading'
import type { PageConsole } from '../console/usePageConsole'
import type { Samples } from '../useSamples'
import { type FieldAim, isSameAim, type Position, rulesAt, targetDepth } from './aims'
import { labelsOf, placesOf, placeTaking } from './labels'
import { type Subject, useChoicePlaces, useMatches } from './queries'
import { standingOf } from './standing'
import { type Teaching, useTeacher } from './useTeacher'

export type Marking = ReturnType<typeof useMarking>

/** A page that was opened for one field: from a cell of the grid, or for a question. */
export interface Errand {
  url: string
  position: Position
  aim: FieldAim
  question?: Question
  basis?: Teaching['basis']
  /** Goes back to where the operator was. */
  leave(): void
}

const NO_QUESTIONS: (Errand & { cause: Mark })[] = []

export interface MarkingSurroundings {
  draft: ValidDraft | undefined
  file: SourceFile
  pageConsole: PageConsole
  samples: Samples
  onOpen(url: string): void
}

/** Mark mode: where the page on view stands in the source, what is marked on it, and the way to mark more. */
export function useMarking({ draft, file, pageConsole, samples, onOpen }: MarkingSurroundings) {
  const { page, visit, isLoading } = pageConsole
  const { id, text, source } = draft ?? {}
  const { url, key: pageKey } = page ?? {}
  const [isOn, setIsOn] = useState(false)
  const { memory, outcome, teach, cancel } = useTeacher(id, file)
  useEffect(() => {
    if (url && pageKey) memory.notePage(url, pageKey)
  }, [memory, url, pageKey])

  const [lastErrand, setErrand] = useStateOf<Errand | null>(id, null)
  if (lastErrand && lastErrand.url !== visit?.url) setErrand(null)
  const errand = isOn && !isLoading ? lastErrand : null
  const [questions, setQuestions] = useStateOf(id, NO_QUESTIONS)
  const [chosenDepth, chooseDepth] = useStateOf<number | null>(`${id} ${url}`, null)
  const stages = samples.trials.last?.trial.stages ?? []
  const addresses = url ? [url, ...(visit && !isLoading ? [visit.url] : [])] : []
  const found = source && standingOf(addresses, source, stages, samples.focus?.stage.configurator ?? 0)
  const configurator = errand?.position.configurator ?? found?.configurator
  const lastDepth = source ? targetDepth(source, configurator ?? 0) : 0
  const depth = Math.min(errand?.position.depth ?? chosenDepth ?? found?.depth ?? 0, lastDepth)

  const subject = useMemo((): Subject | undefined => {
    if (!id || !text || !url || !pageKey || configurator === undefined) return undefined
    return { id, text, url, pageKey, configurator, depth }
  }, [id, text, url, pageKey, configurator, depth])
  const rules = useMemo(() => (source && subject ? rulesAt(source, subject) : {}), [source, subject])
  const matches = useMatches(isOn ? subject : undefined)
  const labels = useMemo(() => labelsOf(matches, rules), [matches, rules])
  const choices = useChoicePlaces(subject, errand?.question)
  const [lastAim, setLastAim] = useStateOf<Aim | null>(pageKey, null)

  function startErrand(next: Errand) {
    setIsOn(true)
    setErrand(next)
    onOpen(next.url)
  }

  function endErrand() {
    setErrand(null)
    errand?.leave()
  }

  /** Teaches, and keeps the question that comes of it. `leave` goes back from that question's page. */
  function teachAndAsk(teaching: Teaching, leave: () => void, onTaught?: () => void) {
    const { position, aim, basis, mark } = teaching
    samples.hold()
    teach(teaching, ({ question }) => {
      onTaught?.()
      if (!question || aim.kind !== 'value') return
      setQuestions((last) => [...last, { url: question.url, position, aim, question, basis, leave, cause: mark }])
    })
  }

  /** Opens the oldest question, unless its mark has since been undone or outdone. */
  function askNext() {
    const [next, ...later] = questions
    const latest = file.current()?.text ?? ''
    const now = readSource(latest)
    setQuestions(later)
    if (next && now.ok && memory.recall(latest, now.source, next.position, next.aim).at(-1) === next.cause)
      startErrand(next)
  }

  /** `place` is where the pointer stands, if that is known. */
  function mark(aim: Aim, at: Pointer | null, place?: Place, excludes?: boolean) {
    if (!subject) return
    const { url } = subject
    const isErrand = errand && isSameAim(aim, errand.aim)
    // To leave one out of a rule that was written by hand, another of its matches must be kept.
    const kept = excludes && place && placesOf(labels, aim).find((each) => !placeTaking([each], place.range))
    const basis = kept ? () => [{ url, at: { range: kept.range } }] : isErrand ? errand.basis : undefined
    setLastAim(aim)
    if (errand?.question && !isErrand) setErrand(null)
    const teaching = { position: subject, aim, mark: { url, at, excludes }, basis }
    if (isErrand) teachAndAsk(teaching, errand.leave, endErrand)
    else teachAndAsk(teaching, () => onOpen(url))
  }

  /** While a mark is on its way, undo takes back that one. */
  function undo() {
    if (outcome.kind !== 'working') file.undo()
    cancel()
    if (errand?.question) endErrand()
  }

  return {
    isOn,
    setIsOn(wanted: boolean) {
      setIsOn(wanted)
      if (!wanted) setErrand(null)
    },
    /** Undefined without a source, and on a page of another site. */
    subject,
    lastDepth,
    isReached: !!errand || chosenDepth !== null || !!found?.isReached,
    chooseDepth,
    /** A page that the step of the page on view leads to. */
    onward: stages.find((each) => each.configurator === configurator && each.depth === depth + 1)?.url ?? undefined,
    rules,
    hasItems: labels.some(({ aim }) => aim.kind === 'records' && aim.field.length === 0),
    labels,
    errand,
    choices,
    outcome,
    /** Of the last mark on this page. */
    lastAim,
    hasMarks: (aim: Aim) => !!source && !!subject && memory.recall(subject.text, source, subject, aim).length > 0,
    /** Whether the operator has said that the page has no such value. */
    isSaidToLack: (page: string, position: Position, aim: Aim) =>
      !!source && !!text && memory.recall(text, source, position, aim).some((each) => each.url === page && !each.at),
    markedTargets: (index: number) => (source ? memory.markedTargets(source, index) : []),
    mark,
    teachAndAsk,
    waitingQuestion: lastErrand || outcome.kind === 'working' ? undefined : questions[0],
    askNext,
    startErrand,
    endErrand,
    cancel,
    undo,
    redo: file.redo,
  }
}

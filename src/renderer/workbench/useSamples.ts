import { useEffect, useEffectEvent, useMemo } from 'react'
import type { DraftRef, Stage } from '../../shared/api'
import type { KeyPath } from '../../shared/source/types'
import { useStateOf } from '../common/state'
import { focusAt } from './configurator/focus'
import type { PathPlace } from './configurator/stepInsertion'
import { useTrial } from './configurator/useTrial'
import type { PageConsole } from './console/usePageConsole'

export type Samples = ReturnType<typeof useSamples>

const TOP: KeyPath = []

/**
 * Ties the page console to the cursor. The console shows the sample page of the step or rule under the cursor, until
 * the operator goes somewhere by hand; then it stays there until they move the cursor to another step or rule.
 */
export function useSamples(source: DraftRef | undefined, isValid: boolean, pageConsole: PageConsole) {
  const { page, visit, isLoading } = pageConsole
  const trials = useTrial(source, isValid)
  const trial = trials.last?.trial
  const [cursor, setCursor] = useStateOf(source?.id, TOP)
  const [isHeld, setIsHeld] = useStateOf<boolean>(source?.id, false)
  const focus = useMemo(() => trial && focusAt(trial, cursor), [trial, cursor])
  const stage = focus?.stage

  const follow = useEffectEvent((url: string, pageKey: string) => pageConsole.go({ url, sample: { pageKey } }))
  const { url, pageKey } = stage ?? {}
  useEffect(() => {
    if (!isHeld && url && pageKey) follow(url, pageKey)
  }, [isHeld, url, pageKey])

  const reloaded = visit?.isReload && !isLoading ? page : null
  const retry = useEffectEvent(trials.retry)
  useEffect(() => {
    if (reloaded) retry()
  }, [reloaded])

  // A page opened by hand that is one of the samples becomes the one that the rules are tried on.
  const handUrl = isHeld && !isLoading ? visit?.url : undefined
  const reached = trial?.stages.findLast(({ samples }) => handUrl && samples.includes(handUrl))
  const adopt = useEffectEvent((address: string) => reached && trials.choose(reached, address))
  const toAdopt = reached && reached.url !== handUrl ? handUrl : undefined
  useEffect(() => {
    if (toAdopt) adopt(toAdopt)
  }, [toAdopt])

  function moveCursor(path: KeyPath, isDeliberate: boolean) {
    setCursor((last) => (last.join() === path.join() ? last : path))
    const next = trial && focusAt(trial, path)
    const isOnOtherRule = next?.match !== undefined && next.match !== focus?.match
    const isOnOtherStage = (path[2] === 'path' || path[2] === 'structure') && next?.stage !== stage
    if (isDeliberate && (isOnOtherRule || isOnOtherStage)) setIsHeld(false)
  }

  function step(from: Stage, by: 1 | -1) {
    const { samples } = from
    const next = samples.at((samples.indexOf(from.url ?? '') + by) % samples.length)
    if (next) trials.choose(from, next)
    setIsHeld(false)
  }

  return {
    trials,
    focus,
    /** Why the step or rule under the cursor has no count. */
    problem: trials.problem ?? focus?.match?.problem ?? stage?.problem,
    isOnView: !!page && page.key === stage?.pageKey,
    isAwaited: trials.isDownloading || (!trial && !trials.problem),
    /** Where the path reaches the page on view; for any other page, the end of the path that has the cursor. */
    placeOfPage: (): PathPlace =>
      (page?.key === stage?.pageKey ? stage : reached) ?? { configurator: stage?.configurator ?? 0 },
    moveCursor,
    hold: () => setIsHeld(true),
    release: () => setIsHeld(false),
    step: (by: 1 | -1) => stage && step(stage, by),
  }
}

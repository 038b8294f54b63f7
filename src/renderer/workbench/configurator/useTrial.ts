import { useEffect, useRef } from 'react'
import type { DraftRef, Stage, Trial, TrialRequest } from '../../../shared/api'
import { type Problem, problemOf } from '../../../shared/problem'
import { call } from '../../api/client'
import { useStateOf } from '../../common/state'

/** With the pause that a draft has already waited for, about a second. */
const TYPING_QUIET_MS = 850
/** Enough that going down the list with the arrow keys asks no site for anything. */
const OPENING_QUIET_MS = 150

export interface TrialState {
  /** The last answer, and the text that it was for. */
  last: { trial: Trial; text: string } | null
  isDownloading: boolean
  problem: Problem | null
}

const UNTRIED: TrialState = { last: null, isDownloading: false, problem: null }
const NONE_CHOSEN: TrialRequest['chosen'] = []

const lacksPage = ({ url, pageKey, problem }: Stage) => url !== null && pageKey === null && !problem

/** Counts what each step and rule matches: at once on the cached pages, and after a pause on those that are missing. */
export function useTrial(source: DraftRef | undefined, isValid: boolean) {
  const { id, text } = source ?? {}
  const [state, setState] = useStateOf(id, UNTRIED)
  const [chosen, setChosen] = useStateOf(id, NONE_CHOSEN)
  const tried = useRef({ id, text })

  useEffect(() => {
    const wasTyped = tried.current.id === id && tried.current.text !== text
    tried.current = { id, text }
    if (id === undefined || text === undefined || !isValid) return
    const superseded = new AbortController()
    const { signal } = superseded
    let timer: ReturnType<typeof setTimeout>

    async function run(request: TrialRequest) {
      try {
        const trial = await call('tryRules', request, { signal })
        signal.throwIfAborted()
        const isDownloading = !request.download && trial.stages.some(lacksPage)
        setState({ last: { trial, text: request.text }, isDownloading, problem: null })
        if (isDownloading)
          timer = setTimeout(run, wasTyped ? TYPING_QUIET_MS : OPENING_QUIET_MS, { ...request, download: true })
      } catch (error) {
        if (!signal.aborted) setState(({ last }) => ({ last, isDownloading: false, problem: problemOf(error) }))
      }
    }
    void run({ id, text, chosen, download: false })
    return () => {
      superseded.abort()
      clearTimeout(timer)
    }
  }, [id, text, isValid, chosen, setState])

  /** Counts on another sample. Deeper stages start afresh, as their samples come from this one. */
  function choose({ configurator, depth }: Stage, url: string) {
    setChosen((last) => [
      ...last.filter((each) => each.configurator !== configurator || each.depth < depth),
      { configurator, depth, url },
    ])
  }

  return { ...state, choose, retry: () => setChosen((last) => [...last]) }
}

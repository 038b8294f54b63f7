import { useEffectEvent, useState } from 'react'
import { ProblemError } from '../../../shared/problem'
import type { CandidateList, Suggestion, SuggestProgress, SuggestRequest } from '../../../shared/suggestion'
import { CUT_SHORT, stream } from '../../api/client'
import { useJob, type Watch } from '../../api/useJob'

export type SoundSuggestion = Extract<Suggestion, { problem: null }>

/** What a draft was written from. */
export interface Findings {
  suggestion: SoundSuggestion
  /** Every list that the site offered at first, so that they keep their order and the first can be taken again. */
  lists: CandidateList[]
}

async function suggest(request: SuggestRequest, { signal, onProgress }: Watch<SuggestProgress>): Promise<Suggestion> {
  for await (const events of stream('suggest', request, signal)) {
    for (const event of events) {
      if (event.type === 'done') return event.suggestion
      onProgress(event)
    }
  }
  throw new ProblemError(CUT_SHORT)
}

export function useSuggest(onFound: (suggestion: SoundSuggestion) => void) {
  const job = useJob<SuggestProgress>()
  const [unsound, setUnsound] = useState<Suggestion | null>(null)
  const { state } = job
  // The answer may take a minute, and must meet the sources as they are by then.
  const found = useEffectEvent(onFound)

  return {
    isRunning: state.kind === 'running',
    progress: state.kind === 'running' ? state.progress : null,
    problem: state.kind === 'failed' ? state.problem : unsound?.problem,
    /** What was seen on the way to a `problem`. */
    unsound,
    start(request: SuggestRequest) {
      setUnsound(null)
      void job.start(
        (watch) => suggest(request, watch),
        (suggestion) => (suggestion.problem === null ? found(suggestion) : setUnsound(suggestion)),
      )
    },
    reset() {
      job.cancel()
      setUnsound(null)
    },
  }
}

import { z } from 'zod'
import type { AnalysisApi } from '../../shared/archive'
import { LIMITS } from '../../shared/limits'
import { type Calls, call, command } from './call'
import type { Services } from './services'

export function analysisCalls({ engine, searcher }: Services): Calls<keyof AnalysisApi> {
  const { unstudied } = engine.store
  return {
    getTopics: call(z.object({ hours: z.number().positive().max(LIMITS.topicHours) }), ({ hours }, _, signal) =>
      searcher.read('topics', { hours, nowMs: engine.now() }, signal),
    ),
    getAnalysis: () => ({ waiting: unstudied.count() }),
    redoAnalysis: command(z.unknown(), () => unstudied.redoAll()),
  }
}

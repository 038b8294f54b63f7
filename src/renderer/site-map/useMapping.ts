import { useState } from 'react'
import { ProblemError } from '../../shared/problem'
import type { MapEvent, MapProgress, MapRequest } from '../../shared/site-map'
import { CUT_SHORT, stream } from '../api/client'
import { useJob, type Watch } from '../api/useJob'

export type Mapped = Extract<MapEvent, { type: 'done' }>

async function mapSite(request: MapRequest, { signal, onProgress }: Watch<MapProgress>): Promise<Mapped> {
  for await (const events of stream('map', request, signal)) {
    for (const event of events) {
      if (event.type === 'done') return event
      if (event.type === 'failed') throw new ProblemError(event.problem)
      onProgress(event)
    }
  }
  throw new ProblemError(CUT_SHORT)
}

/** A map takes a while to make, so the last one is kept until another is complete. */
export function useMapping() {
  const { state, start, cancel } = useJob<MapProgress>()
  const [mapped, setMapped] = useState<Mapped | null>(null)
  return {
    state,
    mapped,
    cancel,
    start: (request: MapRequest) => void start((watch) => mapSite(request, watch), setMapped),
  }
}

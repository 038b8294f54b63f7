import type { BrowseEvent, BrowseRequest, TraceStep } from '../../../shared/api'
import type { Item } from '../../../shared/item'
import type { Problem } from '../../../shared/problem'

export interface BrowseRun {
  request: BrowseRequest
  /** Its CSV is saved when it ends. */
  isExport?: boolean
  stage: 'running' | 'done' | 'stopped' | 'failed'
  items: Item[]
  trace: TraceStep[]
  problems: Problem[]
  /** Known once the run is done. */
  rss: string | null
  csv: string | null
  hasMore: boolean
}

export const startedRun = (request: BrowseRequest): BrowseRun => ({
  request,
  stage: 'running',
  items: [],
  trace: [],
  problems: [],
  rss: null,
  csv: null,
  hasMore: false,
})

export function withEvent(run: BrowseRun, event: BrowseEvent): BrowseRun {
  switch (event.type) {
    case 'item': {
      const index = run.items.findIndex(({ id }) => id === event.item.id)
      return { ...run, items: index < 0 ? [...run.items, event.item] : run.items.with(index, event.item) }
    }
    case 'retract':
      return { ...run, items: run.items.filter(({ id }) => id !== event.id) }
    case 'trace':
      return { ...run, trace: event.trace }
    case 'done': {
      const { problems, rss, csv, hasMore } = event
      return { ...run, stage: 'done', problems, rss, csv, hasMore }
    }
  }
}

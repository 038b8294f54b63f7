import type { FilterRule, ItemFilter } from '../../../shared/archive'
import { counted } from '../../../shared/counted'
import { ProblemError } from '../../../shared/problem'
import { addFilter, hideItem, listFilters, removeFilter } from '../../scan/archive/curation/filters'
import { judgeWaiting } from '../../scan/archive/curation/judging'
import { type Globals, withEngine } from '../data'
import { type Listing, report, reportProblem, say, tableLines, writeJsonLines } from '../output'

const rowOf = ({ id, source, effect, kind, value, count }: ItemFilter) =>
  [id ?? 'in file', source ?? '(all)', `${effect} ${kind}`, count, value].map(String)

export function list(options: Globals & Listing): Promise<void> {
  return withEngine(options, async ({ store }) => {
    const filters = listFilters(store)
    if (options.format === 'jsonl') await writeJsonLines(filters)
    else if (filters.length === 0) report('There are no filters. Add one with “feedwright filter add WORDS”.')
    else say(tableLines([['ID', 'SOURCE', 'KIND', 'ITEMS', 'VALUE'], ...filters.map(rowOf)]).join('\n'))
    for (const { problem } of filters) if (problem) reportProblem(problem)
  })
}

export function add(value: string, options: Globals & { source?: string; regex?: true; author?: true }): Promise<void> {
  const kind: FilterRule['kind'] = options.regex ? 'regex' : options.author ? 'author' : 'word'
  return withEngine(options, async (engine) => {
    const id = addFilter(engine.store, { source: options.source ?? null, kind, value })
    await judgeWaiting(engine)
    const { count = 0, problem } = engine.store.filters.all().find((filter) => filter.id === id) ?? {}
    if (problem) throw new ProblemError(problem)
    say(`Filter ${id} keeps ${counted(count, 'stored item')} out of feeds.`)
  })
}

export function remove(id: number, options: Globals): Promise<void> {
  return withEngine(options, async (engine) => {
    removeFilter(engine.store, id)
    await judgeWaiting(engine)
    say(`Filter ${id} is removed.`)
  })
}

export function hide(ids: string[], options: Globals & { undo?: true }): Promise<void> {
  return withEngine(options, (engine) => {
    engine.store.transaction(() => {
      for (const id of ids) hideItem(engine, id, !options.undo)
    })
    say(`${counted(ids.length, 'item')} ${options.undo ? 'no longer hidden' : 'hidden'}.`)
  })
}

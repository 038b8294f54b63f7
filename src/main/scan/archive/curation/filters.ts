import type { FilterRule, ItemFilter } from '../../../../shared/archive'
import { LIMITS } from '../../../../shared/limits'
import { messageOf, ProblemError, wrongInput } from '../../../../shared/problem'
import { compileRegex } from '../../../../shared/regex'
import { readSource } from '../../../../shared/source/read'
import { filterReason, ruleOf } from '../../../extract/filter'
import type { Store } from '../../../store/store'
import type { Engine } from '../../engine'
import { findSource } from '../../sources/catalogue'

const wrongFilter = (message: string, fix: string) => wrongInput('wrong-filter', message, fix)

/** The operator's filters, and then the terms of each source file's. */
export function listFilters(store: Store): ItemFilter[] {
  const inFiles = store.filters.filesWithFilter().flatMap(({ key, id: source, text }) => {
    const read = readSource(text)
    const filter = (read.ok && read.source.filter) || {}
    return (['exclude', 'include'] as const).flatMap((effect) =>
      (filter[effect] ?? []).map((term) => {
        const reason = filterReason({ excludedBy: effect === 'exclude' ? term : null, isIncluded: false })
        const count = store.filters.countWithReason(key, reason ?? '')
        return { id: null, source, ...ruleOf(term), effect, count, problem: null }
      }),
    )
  })
  return [...store.filters.all(), ...inFiles]
}

function checkedValue({ kind, value }: FilterRule): string {
  if (value.trim() === '') throw wrongFilter('The filter is empty.', 'Give a word, a pattern or an author.')
  if (value.length > LIMITS.filterChars)
    throw wrongFilter(`The filter is over ${LIMITS.filterChars} characters long.`, 'Split it into several.')
  if (kind !== 'regex') return value.normalize('NFC').trim().replace(/\s+/g, ' ')
  try {
    compileRegex(value)
  } catch (error) {
    throw wrongFilter(messageOf(error), 'Mend the pattern, or add it as words.')
  }
  return value
}

/** Queues the stored items for it, and returns its id. */
export function addFilter(store: Store, rule: FilterRule): number {
  const [kind, value] = [rule.kind, checkedValue(rule)]
  return store.transaction(() => {
    const source = rule.source === null ? null : findSource(store, rule.source, true).key
    const folded = (text: string) => (kind === 'regex' ? text : text.toLowerCase())
    const twin = store.filters
      .applyingTo(source === null ? [] : [source])
      .find((each) => each.source === source && each.kind === kind && folded(each.value) === folded(value))
    return twin?.id ?? store.filters.add({ source, kind, value })
  })
}

/** Queues the items that it holds, which come back unless another filter catches them. */
export function removeFilter(store: Store, id: number): void {
  store.transaction(() => {
    if (store.filters.remove(id)) return
    const fix = '“feedwright filter list” shows the filters. A source file’s own is changed in that file.'
    throw new ProblemError({ code: 'no-such-filter', message: `There is no filter ${id}.`, fix }, 'not-found')
  })
}

export function seqOfItem(store: Store, id: string): number {
  const seq = store.withheld.seqOf(id)
  if (seq !== undefined) return seq
  const fix = 'It may have been purged. “feedwright search --format jsonl” shows the ids of items.'
  throw new ProblemError({ code: 'no-such-item', message: `No stored item has the id ${id}.`, fix }, 'not-found')
}

export function hideItem({ store, now }: Engine, id: string, isHidden: boolean): void {
  store.transaction(() => store.withheld.amend(seqOfItem(store, id), { isHiddenByHand: Number(isHidden) }, now()))
}

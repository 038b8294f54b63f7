import { skipToken, useQuery } from '@tanstack/react-query'
import { LIMITS } from '../../../shared/limits'
import { problemOf } from '../../../shared/problem'
import type { Cell, Grid, Mark, Pointer } from '../../../shared/teaching'
import { call } from '../../api/client'
import { useStateOf } from '../../common/state'
import type { ValidDraft } from '../configurator/useReading'
import { aimAsWritten, type FieldAim, holdsRecords, rulesAt, rulesIn, targetDepth } from './aims'
import { labelsOf, placesOf } from './labels'
import type { Marking } from './useMarking'

export type GridState = ReturnType<typeof useGrid>
export interface CellAddress {
  url: string
  field: string
}

const SAMPLES_AT_ONCE = 8
const NO_URLS: string[] = []

const isSound = (cell: Cell | undefined) => cell?.verdict === 'fine' && cell.value !== null

interface Surroundings {
  draft: ValidDraft | undefined
  marking: Marking
  /** The configurator with the cursor, and the target that its counts come from. */
  configurator: number
  sampleUrl: string | undefined
  isShown: boolean
  onShow(): void
}

/** The fields of the marked pages and of others like them, and the corrections of their cells. */
export function useGrid({ draft, marking, isShown, onShow, sampleUrl, ...cursor }: Surroundings) {
  const { id, text, source } = draft ?? {}
  const { subject, lastDepth } = marking
  const configurator = subject?.configurator ?? cursor.configurator
  const owner = `${id} ${configurator} ${JSON.stringify(source?.configurators[configurator]?.path)}`
  const [samples, setSamples] = useStateOf<number>(owner, SAMPLES_AT_ONCE)
  const [active, setActive] = useStateOf<CellAddress | null>(owner, null)
  /** Every page that has had a row, so that a corrected one stays where it is. */
  const [order, setOrder] = useStateOf(owner, NO_URLS)
  const onView = subject?.depth === lastDepth ? subject.url : sampleUrl
  const marked = marking.markedTargets(configurator)
  const urls = marked.length > 0 ? marked : order.length > 0 ? order.slice(0, 1) : onView ? [onView] : NO_URLS

  const request = id && text && urls.length > 0 ? { id, text, configurator, urls, samples } : undefined
  const { data, error, isFetching } = useQuery({
    queryKey: ['grid', owner, request],
    queryFn: request ? ({ signal }) => call('getGrid', request, { signal }) : skipToken,
    enabled: isShown,
    placeholderData: (last, query) => (query?.queryKey[1] === owner ? last : undefined),
    gcTime: 30_000,
  })
  const unseen = data?.rows.map(({ url }) => url).filter((url) => !order.includes(url)) ?? []
  if (unseen.length > 0) setOrder([...order, ...unseen])
  const grid: Grid | undefined = data && {
    ...data,
    rows: data.rows
      .toSorted((a, b) => order.indexOf(a.url) - order.indexOf(b.url))
      .map((row) => ({ ...row, cells: row.cells.map((cell, at) => settled(cell, row.url, data.fields[at] ?? '')) })),
  }

  /** A value that the operator has said is not there is no longer a fault. */
  function settled(cell: Cell, url: string, field: string): Cell {
    if (!source || cell.verdict !== 'missing') return cell
    const position = { configurator, depth: targetDepth(source, configurator) }
    return marking.isSaidToLack(url, position, { kind: 'value', field: [field] }) ? { ...cell, verdict: 'fine' } : cell
  }

  function taskFor({ url, field }: CellAddress) {
    if (!draft) return undefined
    const position = { configurator, depth: targetDepth(draft.source, configurator) }
    const rules = rulesAt(draft.source, position)
    const isRecords = holdsRecords(rulesIn(rules, []).get(field))
    const aim: FieldAim = isRecords ? { kind: 'records', field: [field] } : aimAsWritten(rules, [field])
    const column = grid?.fields.indexOf(field) ?? -1
    const sound = grid?.rows.find((row) => row.url !== url && isSound(row.cells[column]))
    /** What the rule takes on a page where it holds, so that a correction adds to it. */
    async function basis(): Promise<Mark[]> {
      if (!sound || !id || !text) return []
      const matches = await call('matchRules', { id, text, ...position, url: sound.url })
      const [place] = placesOf(labelsOf(matches, rules), aim)
      return place ? [{ url: sound.url, at: { range: place.range } }] : []
    }
    return { position, aim, basis }
  }

  return {
    hasPages: urls.length > 0,
    grid,
    problem: error && problemOf(error),
    isFetching,
    /** Absent once the group has no more. */
    more:
      grid && grid.rows.length > samples && samples < LIMITS.lessonPages
        ? () => setSamples(Math.min(samples + SAMPLES_AT_ONCE, LIMITS.lessonPages))
        : undefined,
    active,
    setActive,
    open(cell: CellAddress) {
      const task = taskFor(cell)
      setActive(cell)
      if (task) marking.startErrand({ ...task, url: cell.url, leave: onShow })
    },
    /** Null says that the page has no such value. */
    correct(cell: CellAddress, at: Pointer | null) {
      const task = taskFor(cell)
      setActive(cell)
      if (task) marking.teachAndAsk({ ...task, mark: { url: cell.url, at } }, onShow)
    },
  }
}

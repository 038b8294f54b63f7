import { bestOf, mean, shareOf } from '../../../../shared/counts'
import { groupBy } from '../../../../shared/group-by'
import type { RuleObject, Structure } from '../../../../shared/source/types'
import { contextOf, type Settings } from '../../../extract/context'
import type { Reading } from '../../../extract/reading'
import { readTarget } from '../../../extract/target'
import { childrenOf, type Datum, isList } from '../../../page/json'
import type { Page } from '../../../page/page'
import { fieldPathsOf } from './fields'
import { type Holder, holdersOn } from './holders'
import { allIn, keysTo, lastingPath } from './paths'

/** The records in a page's JSON that a feed could be made of. */
export interface DataList {
  holder: Holder
  structure: Omit<Structure, 'items'> & { items: RuleObject }
  readings: Reading[]
}

interface Group {
  holder: Holder
  container: Datum
  records: Datum[]
  /** What takes them from their container. */
  ending: string
}

const FEWEST_RECORDS = 3
const MOST_STUDIED = 30
const MOST_TRIED = 20
const HEADLINE_LENGTH = 20

/** JSON-LD gives an article's pictures names, dates and addresses, as if they were stories. */
const isPicture = ({ children }: Datum) => children?.get('@type')?.text === 'ImageObject'
const isRecord = (datum: Datum) => (datum.children?.size ?? 0) > 0 && !isList(datum) && !isPicture(datum)
const sizeOf = ({ records }: Group) =>
  records
    .flatMap((record) => allIn(record))
    .reduce((sum, { children, text }) => sum + (children ? 0 : Math.min(text.length, 200)), 0)

/** A list's entries; or in a store that is keyed by id, the records of each type. */
function groupsIn(holder: Holder, container: Datum): Group[] {
  const records = childrenOf(container).filter(isRecord)
  if (isList(container)) return [{ holder, container, records, ending: typeof container.key === 'number' ? '[*]' : '' }]
  return [...groupBy(records, ({ children }) => children?.get('__typename')?.text ?? '')]
    .filter(([type, own]) => type || own.every(({ key }) => /\d/.test(String(key))))
    .map(([type, own]) => ({
      holder,
      container,
      records: own,
      ending: type ? `[?@.__typename == ${JSON.stringify(type)}]` : '[*]',
    }))
}

export const readWith = (page: Page, structure: Structure, settings: Settings): Reading[] =>
  readTarget(contextOf(page, settings, structure), { structure, settings }).readings

function listOf(page: Page, { holder, container, records, ending }: Group, settings: Settings): DataList {
  const paths = fieldPathsOf(records.slice(0, MOST_STUDIED), contextOf(page, settings, {}).dates)
  const rules = Object.entries(paths).flatMap(([field, json]) => (json ? [[field, { json }]] : []))
  const items = { ...holder.rule, json: lastingPath(holder.root, keysTo(container), ending, records) }
  const structure = { items, ...Object.fromEntries(rules) }
  return { holder, structure, readings: readWith(page, structure, settings) }
}

/** Zero for a menu, a list of tags or of settings: those have no dates, no texts and no headlines. */
function scoreOf({ structure, readings }: DataList): number {
  const titles = readings.map(({ values }) => values.title ?? values.text ?? '')
  if (readings.length < FEWEST_RECORDS || new Set(titles).size <= readings.length / 2) return 0
  const dated = shareOf(readings, ({ date }) => date)
  const worded = shareOf(readings, ({ values }) => ((values.text ?? values.summary)?.length ?? 0) > 2 * HEADLINE_LENGTH)
  const headlined = structure.link && mean(titles.map(({ length }) => length)) >= HEADLINE_LENGTH ? 1 : 0
  if (dated < 0.5 && !headlined) return 0
  return (
    Math.sqrt(Math.min(readings.length, MOST_STUDIED)) * (3 * dated + worded + headlined + (structure.link ? 1 : 0))
  )
}

export function dataListOf(page: Page, settings: Settings): DataList | undefined {
  const groups = holdersOn(page)
    .flatMap((holder) => allIn(holder.root).flatMap((datum) => (datum.children ? groupsIn(holder, datum) : [])))
    .filter(({ records }) => records.length >= FEWEST_RECORDS)
    .map((group) => ({ group, size: sizeOf({ ...group, records: group.records.slice(0, MOST_STUDIED) }) }))
    .sort((a, b) => b.size - a.size)
  const best = bestOf(
    groups.slice(0, MOST_TRIED).map(({ group }) => listOf(page, group, settings)),
    scoreOf,
  )
  return best && scoreOf(best) > 0 ? best : undefined
}

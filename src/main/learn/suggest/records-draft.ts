import { counted } from '../../../shared/counted'
import { shareOf } from '../../../shared/counts'
import type { Problem } from '../../../shared/problem'
import type { Structure } from '../../../shared/source/types'
import { contextOf, type Settings } from '../../extract/context'
import { readTarget } from '../../extract/target'
import type { Page } from '../../page/page'
import { type Region, structureOfRegion } from '../records'
import type { Leads } from './leads'
import { nextRuleOf, pagesFor } from './pager'
import { noRule } from './problems'
import { type Draft, tallyOf, warningsOf, zoneNote } from './review'
import { dateOrderOf, languageOf, timezoneOf } from './settings'

/** A source that cuts its items from the listing itself. */
export function draftOfRecords(
  leads: Leads,
  second: Leads | undefined,
  { region, label }: { region: Region; label: string },
  settings: Settings,
): Draft | Problem {
  const { page } = leads
  const rules = structureOfRegion(page, region)
  if (!rules) return noRule(page.url, label)
  const read = (each: Page, dateOrder = settings.dateOrder) => {
    const own = { ...settings, dateOrder }
    return readTarget(contextOf(each, own, rules), { structure: rules, settings: own }).readings
  }
  const dateOrder = dateOrderOf(read(page).flatMap(({ date }) => date ?? []))
  const readings = read(page, dateOrder)
  const next = second && read(second.page).length > 0 ? nextRuleOf(leads, second, settings) : undefined
  const structure: Structure = next ? { ...rules, next, pages: pagesFor(readings.length) } : rules
  const language = languageOf([page], settings)
  const timezone = timezoneOf([page], language)
  return {
    source: {
      language,
      timezone,
      dateOrder,
      configurators: [{ path: [page.url], structure }],
    },
    count: readings.length,
    isDated: shareOf(readings, ({ date }) => date) > 0.5,
    areArticles: false,
    isMenu: false,
    checked: [
      `The page gives ${counted(readings.length, 'item')}: ${tallyOf(readings, rules)}.`,
      ...(next ? ['Its next page gives items too.'] : []),
      ...zoneNote(timezone),
    ],
    warnings: warningsOf(page, readings, false),
  }
}

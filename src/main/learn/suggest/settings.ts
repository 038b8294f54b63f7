import { parse } from 'tldts'
import { bestOf, commonest, shareOf } from '../../../shared/counts'
import { languageTag } from '../../../shared/source/setting-checks'
import type { DateOrder, Source } from '../../../shared/source/types'
import { contextOf, type Settings } from '../../extract/context'
import type { DateValue } from '../../extract/values'
import type { Page } from '../../page/page'
import { selectAll } from '../../page/select'
import { spanOf, wholePage } from '../../page/span'
import { lineOf } from '../../page/text'

/** The best known zone of each set of rules that many people live under. */
const COMMON_ZONES = `Europe/London Europe/Berlin Europe/Athens Europe/Moscow Asia/Tehran Asia/Dubai Asia/Karachi
  Asia/Kolkata Asia/Dhaka Asia/Bangkok Asia/Shanghai Asia/Tokyo Australia/Sydney Australia/Adelaide Pacific/Auckland
  America/Sao_Paulo America/Halifax America/New_York America/Chicago America/Denver America/Los_Angeles`.split(/\s+/)
const STAMP = /(?:19|20)\d\d-\d\d-\d\dT\d\d:\d\d(?::\d\d(?:\.\d+)?)?([+-]\d\d):?(\d\d)/g
const MOST_STAMPS_OF_PAGE = 5

interface Stamp {
  ms: number
  /** Such as `+02:00`. */
  offset: string
}

/** The language that the pages declare, unless their titles are in another script: templates come with `en`. */
export function languageOf(pages: Page[], settings: Settings): string | undefined {
  const tags = pages.flatMap((page) => languageTag(contextOf(page, settings, {}).dates.language ?? '') ?? [])
  const tag = commonest(tags)
  const titles = pages.flatMap((page) =>
    selectAll(page, 'title, h1', wholePage(page)).map((each) => lineOf(page, spanOf(each))),
  )
  const letters = titles.join('').slice(0, 2000).match(/\p{L}/gu) ?? []
  const isLatin = shareOf(letters, (letter) => /\p{sc=Latin}/u.test(letter)) > 0.8 || letters.length === 0
  return tag && (isLatin || new Intl.Locale(tag).maximize().script !== 'Latn') ? tag : undefined
}

function stampsOf({ source }: Page): Stamp[] {
  const stamps: Stamp[] = []
  for (const [text, hours, minutes] of source.matchAll(STAMP)) {
    if (stamps.push({ ms: Date.parse(text), offset: `${hours}:${minutes}` }) >= MOST_STAMPS_OF_PAGE) break
  }
  return stamps.filter(({ ms }) => !Number.isNaN(ms))
}

function zonesOfRegion(region: string | undefined): string[] {
  if (!region || !/^[a-z]{2}$/i.test(region)) return []
  const locale: Intl.Locale & { timeZones?: string[]; getTimeZones?(): string[] } = new Intl.Locale('und', { region })
  const zones = locale.getTimeZones?.() ?? locale.timeZones ?? []
  return [...COMMON_ZONES.filter((zone) => zones.includes(zone)), ...zones]
}

/** The zone whose offsets the site's timestamps have. An offset fits many zones, so the site's country chooses. */
export function timezoneOf(pages: Page[], language: string | undefined): string | undefined {
  // A site that writes UTC may be anywhere, and so may write it beside its local time.
  const stamps = pages.flatMap(stampsOf).filter(({ offset }) => offset !== '+00:00')
  if (stamps.length < 2) return undefined
  const fits = (timeZone: string) => {
    const format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' })
    return stamps.every(({ ms, offset }) => format.format(ms).endsWith(offset))
  }
  const ending = parse(pages[0]?.url ?? '')
    .publicSuffix?.split('.')
    .at(-1)
  const regions = [ending === 'uk' ? 'GB' : ending, language && new Intl.Locale(language).maximize().region]
  const common = COMMON_ZONES.filter(fits)
  const local = regions.flatMap(zonesOfRegion).filter(fits)
  // Spain has Africa/Ceuta as well as Europe/Madrid.
  const isMainland = (zone: string) => common.some((each) => each.split('/')[0] === zone.split('/')[0])
  return local.find(isMainland) ?? local[0] ?? (common.length === 1 ? common[0] : undefined)
}

/** For dates in numbers alone, given in their list's order: the order that one proves, else the one that sorts them. */
export function dateOrderOf(dates: DateValue[]): Source['dateOrder'] {
  const proven = commonest(dates.flatMap(({ provenOrder }) => provenOrder ?? []))
  const open = dates.flatMap(({ choices }) => choices ?? [])
  if (proven || open.length === 0) return proven
  const sorts = (order: DateOrder) => {
    const days = open.map((choices) => choices[order] ?? '')
    return days.every((day, at) => day && day <= (days[at - 1] ?? day))
  }
  const sorting = (['dmy', 'mdy'] as const).filter(sorts)
  if (sorting.length === 1 && open.length >= 4) return sorting[0]
  // The language has decided, if anything has.
  const agreeing = (order: DateOrder) => dates.filter(({ iso, choices }) => iso && choices?.[order] === iso).length
  const usual = bestOf(['dmy', 'mdy', 'ymd'] as const, agreeing)
  return usual && agreeing(usual) > 0 ? usual : undefined
}

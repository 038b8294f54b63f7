import { DAY_MS } from '../../../shared/duration'
import { knownLocale } from './locale'
import { offsetMinutesAt } from './moment'
import type { DateContext, Zone } from './types'

/** Hours east of UTC, and the abbreviations that mean nothing else. */
const FIXED: [number, string][] = [
  [-10, 'HST'],
  [-9, 'AKST'],
  [-8, 'AKDT'],
  [-7, 'PDT'],
  [-6, 'MDT'],
  [-5, 'EST CDT COT PET'],
  [-4, 'EDT CLT VET BOT'],
  [-3.5, 'NST'],
  [-3, 'ADT BRT ART CLST UYT'],
  [-2.5, 'NDT'],
  [-2, 'BRST'],
  [0, 'Z UT UTC GMT WET'],
  [1, 'CET MEZ WEST WAT'],
  [2, 'CEST MESZ EET SAST CAT'],
  [3, 'EEST MSK МСК EAT TRT TSİ IDT'],
  [3.5, 'IRST'],
  [4, 'GST'],
  [5, 'PKT'],
  [5.75, 'NPT'],
  [7, 'WIB ICT'],
  [8, 'HKT SGT MYT PHT AWST WITA'],
  [9, 'JST KST WIT'],
  [9.5, 'ACST'],
  [10, 'AEST'],
  [10.5, 'ACDT'],
  [11, 'AEDT'],
  [12, 'NZST'],
  [13, 'NZDT'],
]

const ZONES = new Map<string, Zone>([
  ...FIXED.flatMap(([hours, names]) => names.split(' ').map((name): [string, Zone] => [name, hours * 60])),
  ['ET', 'America/New_York'],
  ['CT', 'America/Chicago'],
  ['MT', 'America/Denver'],
  ['PT', 'America/Los_Angeles'],
  ['EASTERN', 'America/New_York'],
  ['PACIFIC', 'America/Los_Angeles'],
  ['AET', 'Australia/Sydney'],
])

/** Each meaning's hours east of UTC, and the regions that use it. `*` is the meaning for everyone else. */
const SHARED: Record<string, [number, string][]> = {
  AST: [
    [-4, 'CA PR DO US'],
    [3, 'SA QA KW BH IQ YE EG JO'],
  ],
  BST: [
    [6, 'BD'],
    [1, '*'],
  ],
  CST: [
    [8, 'CN TW HK MO'],
    [-6, '*'],
  ],
  IST: [
    [5.5, 'IN LK'],
    [1, 'IE'],
    [2, 'IL'],
  ],
  MST: [
    [8, 'MY'],
    [-7, '*'],
  ],
  PST: [
    [8, 'PH'],
    [5, 'PK'],
    [-8, '*'],
  ],
}

export const isZoneName = (name: string): boolean => ZONES.has(name) || Object.hasOwn(SHARED, name)

/** The zone that an upper-case abbreviation stands for, unless nothing tells its meanings apart. */
export function zoneNamed(name: string, { nowMs, timezone, language }: DateContext): Zone | undefined {
  const meanings = Object.hasOwn(SHARED, name) ? SHARED[name] : undefined
  if (!meanings) return ZONES.get(name)
  const ownOffsets = timezone ? [0, 182].map((days) => offsetMinutesAt(nowMs + days * DAY_MS, timezone)) : []
  const region = knownLocale(language)?.maximize().region ?? '*'
  const meaning =
    meanings.find(([hours]) => ownOffsets.includes(hours * 60)) ??
    meanings.find(([, regions]) => regions.includes(region) || regions === '*')
  return meaning && meaning[0] * 60
}

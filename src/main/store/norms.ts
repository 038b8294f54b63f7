import type { Sql } from './sqlite'

/** The running test of one symptom: how often it is usual, and the evidence that this has changed. */
export interface Watch {
  seen: number
  hits: number
  /** What was seen since the evidence began to grow. It joins the counts above only if nothing comes of it. */
  doubt?: Doubt
  /** How many of its alarms have passed by themselves. Each makes the next one need more evidence. */
  passed?: number
}

export interface Doubt {
  /** In log odds. */
  score: number
  seen: number
  hits: number
  /** How many in a row have lacked the symptom. */
  cleanRun: number
  sinceMs: number
  example: Example
  isRaised?: boolean
  /** Items that were stored without the symptom show it when they are read again. */
  isProven?: boolean
}

export interface Example {
  url: string
  /** The value that had the symptom. */
  text?: string
  /** The field has a rule, and that found nothing. */
  isMiss?: boolean
}

export type Shape = 'words' | 'number' | 'address' | 'links' | 'list' | 'day' | 'time'

/** The usual value of one field. */
export interface Profile {
  count: number
  meanLogLength: number
  variance: number
  shapes: Partial<Record<Shape, number>>
  /** Stands for the value that the latest item had. */
  last?: string
}

export type Symptom = 'empty' | 'constant' | 'stub' | 'shape' | 'unannounced' | 'changed'

export interface FieldNorm {
  profile: Profile
  watches: Partial<Record<Symptom, Watch>>
}

export interface ListingNorm {
  url: string
  usual: number
  last: number
  readMs: number
  layout: number[]
  /** The forms of the addresses that the path takes. */
  forms: string[]
  /** Hashes of the places on the page, and of the links, that the path has always left alone. */
  places: number[]
  others: number[]
  missing?: { sinceMs: number; links: number[]; total: number; caught: number; example: string; isRaised: boolean }
  swing?: { kind: 'collapsed' | 'exploded'; sinceMs: number; caught: number; isRaised: boolean }
}

export interface ConfiguratorNorm {
  /** A digest of the rules that it was learned under. */
  rules: string
  fields: Record<string, FieldNorm>
  /** Of new links: those that fail, meet a wall, or lead to something other than an article. */
  targets: Record<'failed' | 'walled' | 'unlike', Watch>
  listings: Record<string, ListingNorm>
  /** A listing's layout has changed, and no new item has come since. */
  isRelaid?: boolean
  /** Recent articles that were read well, to be read again when the rules are in doubt. */
  witnesses: { url: string; key: string }[]
  witnessedMs?: number
}

/** What is normal for one source. */
export interface Norm {
  configurators: ConfiguratorNorm[]
  /** The latest scans in a row that met an outage. */
  outage?: { sinceMs: number; scans: number }
  /** The latest days, counted from 1970, on which it published. */
  days: number[]
  lastNewsMs?: number
}

export class Norms {
  constructor(private readonly sql: Sql) {}

  of(sourceKey: number): Norm | undefined {
    const [json] = this.sql.column<string>('SELECT norm FROM norms WHERE source = ?', sourceKey)
    return json ? JSON.parse(json) : undefined
  }

  keep(sourceKey: number, norm: Norm): void {
    this.sql.run(
      'INSERT INTO norms VALUES (?, ?) ON CONFLICT DO UPDATE SET norm = excluded.norm WHERE norm <> excluded.norm',
      sourceKey,
      JSON.stringify(norm, (_, value) => (typeof value === 'number' ? Math.round(value * 100) / 100 : value)),
    )
  }
}

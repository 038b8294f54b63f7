import type { DateOrder } from '../../../shared/source/types'

export interface DateContext {
  nowMs: number
  language?: string | null
  /** An IANA name, for dates that print no zone. UTC if absent. */
  timezone?: string | null
  order?: DateOrder | null
  /** A pattern such as `DD.MM.YYYY HH:mm` or `%d.%m.%Y`. With one, nothing else is read as a date. */
  format?: string
}

export type DateChoices = Partial<Record<DateOrder, string>>

export type DateResult =
  | {
      ok: true
      /** ISO 8601 with seconds and the offset that applied. A bare day is midnight in the zone. */
      iso: string
      /** It depends on today: "2 hours ago", a bare weekday or a bare time. A yearless date is not relative. */
      isRelative: boolean
      /** It printed a time of day, but neither it nor the context named a zone, so UTC was used. */
      lacksZone: boolean
      /** Set by an all-numeric date whose day and month can be read only one way, such as 25/03/2026. */
      provenOrder?: DateOrder
      /** Every valid reading, when the text is ambiguous and only the language decided. */
      choices?: DateChoices
    }
  | { ok: false; reason: 'not-a-date' }
  | { ok: false; reason: 'ambiguous-order'; choices: DateChoices }

export const NOT_A_DATE: DateResult = Object.freeze({ ok: false, reason: 'not-a-date' })

/** Minutes east of UTC, or an IANA name. */
export type Zone = number | string

export interface Clock {
  hour: number
  minute: number
  second: number
  zone?: Zone
}

/** What a reader made of the words at its cursor. An impossible date is kept, so that its parts are not read again. */
export interface Reading {
  result: DateResult
  /** `partial` lacks a full year. A `hint`, such as "Monday" or "5m", counts only where there is nothing better. */
  strength: 'full' | 'partial' | 'hint'
}

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readDate } from '../../../../src/main/extract/dates/read-date'

const nowMs = Date.parse('2025-06-18T12:00:00Z')
const MINUTE_MS = 60_000
const LOCALES = (
  'am ar ar-EG ar-SA ar-SY az be bg bn ca cs cy da de el en-AU en-GB en-IN en-US es es-MX et eu fa fi fil fr fr-CA ga ' +
  'gu he hi hr hu hy id is it ja ka kk km kn ko lt lv mk ml mn mr ms my nb ne nl pl pt pt-PT ro ru si sk sl sq sr ' +
  'sr-Latn sv sw ta te th tr uk ur uz vi zh zh-TW'
).split(' ')
const language = fc.constantFrom(...LOCALES)
const minute = fc.integer({ min: Date.UTC(2001, 0) / MINUTE_MS, max: nowMs / MINUTE_MS }).map((at) => at * MINUTE_MS)
const settings = { seed: 7, numRuns: 1500 }
const instantOf = (result) => (result.ok ? Date.parse(result.iso) : result.reason)

test('reads back what Intl prints', { timeout: 60_000 }, () => {
  const dateStyle = fc.constantFrom('full', 'long', 'medium', 'short')
  const timezone = fc.constantFrom('UTC', 'Asia/Kolkata', 'America/Bogota')
  fc.assert(
    fc.property(language, dateStyle, timezone, minute, (language, dateStyle, timezone, ms) => {
      const text = new Intl.DateTimeFormat(language, { dateStyle, timeStyle: 'short', timeZone: timezone }).format(ms)
      expect(instantOf(readDate(text, { nowMs, language, timezone })), text).toBe(ms)
    }),
    settings,
  )
})

test('reads back relative times', { timeout: 60_000 }, () => {
  const unit = fc.constantFrom(['second', 1000], ['minute', MINUTE_MS], ['hour', 3_600_000], ['day', 86_400_000])
  const style = fc.constantFrom('long', 'short')
  fc.assert(
    fc.property(language, style, unit, fc.integer({ min: 1, max: 59 }), (language, style, [unit, unitMs], count) => {
      const text = new Intl.RelativeTimeFormat(language, { style }).format(-count, unit)
      fc.pre(!/^[-−]/.test(text))
      expect(instantOf(readDate(text, { nowMs, language })), text).toBe(nowMs - count * unitMs)
    }),
    settings,
  )
})

test('gives a real instant or a reason for any jumble', { timeout: 60_000 }, () => {
  const piece = fc.oneof(
    fc.nat(40).map(String),
    fc.nat(9999).map(String),
    fc.constantFrom(...' ./-:,+年月日T'),
    fc.constantFrom(' May ', ' ago', ' years ', 'pm', ' IST', 'вчера', ' آبان ', '令和', 'constructor'),
    fc.string({ unit: 'binary', maxLength: 2 }),
  )
  const text = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(''))
  const format = fc.option(fc.stringMatching(/^[DMYHmsXZa%d'[\]. (\\-]{1,10}$/), { nil: undefined, freq: 2 })
  fc.assert(
    fc.property(text, language, format, (text, language, format) => {
      const result = readDate(text, { nowMs, language, format, timezone: 'Europe/Dublin' })
      expect(instantOf(result)).not.toBeNaN()
    }),
    settings,
  )
})

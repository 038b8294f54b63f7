import { afterAll, expect, test, vi } from 'vitest'
import { datesBetween, nameOfDates, presetsAt } from '../../../../src/renderer/archive/search/dates'

// Its clocks went forward on 29 March 2026.
vi.hoisted(() => vi.stubEnv('TZ', 'Europe/Berlin'))
afterAll(() => vi.unstubAllEnvs())

const NOW = new Date('2026-03-30T10:00:00+02:00')

test('yesterday is a day of the calendar, however long', () => {
  expect(presetsAt(NOW).find(({ label }) => label === 'Yesterday')).toMatchObject({
    from: '2026-03-28T23:00:00.000Z',
    to: '2026-03-29T22:00:00.000Z',
  })
})

test.each([
  ['no dates', {}, 'Any time'],
  ['a preset', datesBetween('2026-03-24', ''), 'Last 7 days'],
  ['a day', datesBetween('2026-03-03', '2026-03-03'), '3 Mar 2026'],
  ['days, by the last of them', datesBetween('2026-03-03', '2026-03-09'), '3–9 Mar 2026'],
  ['whole months', datesBetween('2025-03-01', '2025-05-31'), 'Mar–May 2025'],
  ['a whole year', datesBetween('2024-01-01', '2024-12-31'), '2024'],
  ['an hour', { from: '2026-03-03T13:00:00Z', to: '2026-03-03T14:00:00Z' }, '3 Mar 2026, 14:00–15:00'],
  ['an open end', datesBetween('2026-02-10', ''), 'Since 10 Feb 2026'],
  ['an open start', datesBetween('', '2026-02-10'), 'Before 11 Feb 2026'],
])('the name of %s', (_name, dates, expected) => {
  expect(nameOfDates(dates, NOW).replace(/\s?–\s?/, '–')).toBe(expected)
})

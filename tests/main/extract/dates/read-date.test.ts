import { describe, expect, test } from 'vitest'
import { readDate } from '../../../../src/main/extract/dates/read-date'

// A Wednesday.
const nowMs = Date.parse('2025-06-18T12:00:00Z')
const read = (text, context = {}) => readDate(text, { nowMs, ...context })
const isoOf = (text, context) => {
  const result = read(text, context)
  return result.ok ? result.iso : result.reason
}
const utc = (start) => `${start}${'T00:00:00'.slice(start.length - 10)}Z`

describe('reads', () => {
  test.each([
    ['ISO 8601 with a fraction', null, '2024-11-09T08:07:06.543Z', '2024-11-09T08:07:06'],
    ['ISO 8601 among words', null, 'saved 2024-11-09T08:07:06Z by Kim', '2024-11-09T08:07:06'],
    ['the end of a day', null, '2024-11-09T24:00', '2024-11-10'],
    ['a compact day', null, '20241109', '2024-11-09'],
    ['a compact time', null, '20241109T080706Z', '2024-11-09T08:07:06'],
    ['Unix seconds', null, '1731139626', '2024-11-09T08:07:06'],
    ['Unix milliseconds', null, '1731139626000', '2024-11-09T08:07:06'],
    ['an address', null, 'https://news.example/2024/11/09/10-tips/', '2024-11-09'],
    ['a compact address', null, '/world/20241109/tides.html', '2024-11-09'],
    ['RFC 822 with a short year', null, 'Sat, 09 Nov 24 08:07:06 GMT', '2024-11-09T08:07:06'],
    ['a year after the time', null, 'Sat Nov  9 08:07:06 UTC 2024', '2024-11-09T08:07:06'],
    ['a byline', 'en', 'Written by Kim on 9 November 2024 | 41 replies | 6 min read', '2024-11-09'],
    ['the first of two', 'en', 'Posted 2 May 2023, updated 2024-11-09', '2023-05-02'],
    ['the first that exists', 'en', '31 April 2024 or 1 May 2024', '2024-05-01'],
    ['past a count before', 'en', '17 April 3, 2024', '2024-04-03'],
    ['past a count after', 'en', '3 April 17 comments', '2025-04-03'],
    ['past a price after', 'en', '3 April 2024 9.50 EUR', '2024-04-03'],
    ['an ordinal', 'en', 'the 22nd of August, 2021', '2021-08-22'],
    ['a month that looks like an ordinal', 'en', '07-jan-24', '2024-01-07'],
    ['a long abbreviation', 'en', "Sept. 1st '19", '2019-09-01'],
    ['a range of days', 'en', 'August 4-6, 2021', '2021-08-04'],
    ['a range over New Year', 'en', '30 December - 2 January 2022', '2021-12-30'],
    ['a yearless range', 'en', 'Apr 1 - Apr 18', '2025-04-01'],
    ['a range of times', 'en', '2024-11-09 09:00-11:00', '2024-11-09T09:00'],
    ['a time before', 'en', '12:10 AM · Nov 9, 2024', '2024-11-09T00:10'],
    ['noon', 'en', 'Nov 9, 2024, 12:10 p.m.', '2024-11-09T12:10'],
    ['elements that touch', 'en', 'KimNovember 9, 202418:20', '2024-11-09T18:20'],
    ['a yearless day two days ahead', 'en', 'June 20', '2025-06-20'],
    ['a yearless day three days ahead', 'en', 'June 21', '2024-06-21'],
    ['a yearless leap day', 'en', '29 Feb', '2024-02-29'],
    ['a dotted time', 'de', 'Sa., 9. Nov. 2024, 18.20 Uhr', '2024-11-09T18:20'],
    ['"am" as a preposition', 'de', 'um 12:15 am 9. November 2024', '2024-11-09T12:15'],
    ['a yearless dotted day', 'de', '9.11.', '2024-11-09'],
    ['a lettered time', 'fr', 'le 1er août 2024 à 7 h 05', '2024-08-01T07:05'],
    ['"mar" as Tuesday', 'es', 'mar 8 abr', '2025-04-08'],
    ['"mar" as both', 'es', 'mar, 4 mar 2025', '2025-03-04'],
    ['a day after "a"', 'pt', '2 de maio a 4 de junho', '2025-05-02'],
    ['a part of the day', 'ru', '9 ноября 2024 г. в 8 вечера', '2024-11-09T20:00'],
    ['a case that Intl lacks', 'et', '9. novembril 2024', '2024-11-09'],
    ['a Roman month', 'pl', '9 XI 2024', '2024-11-09'],
    ['Turkish capitals', 'tr', '9 KASIM 2024', '2024-11-09'],
    ['a year first', 'hu', '2024. november 9-én', '2024-11-09'],
    ['numbered months', 'vi', 'ngày 9 tháng 11 năm 2024', '2024-11-09'],
    ['a Japanese afternoon', 'ja', '2024年11月9日(土) 午後6時20分', '2024-11-09T18:20'],
    ['a Japanese era', 'ja', '平成30年11月9日', '2018-11-09'],
    ["an era's first year", 'ja', '令和元年11月9日', '2019-11-09'],
    ['a Korean morning', 'ko', '2024. 11. 9. 오전 12:20', '2024-11-09T00:20'],
    ['Chinese numerals', 'zh', '二〇二四年十一月二十日', '2024-11-20'],
    ['a Minguo year', 'zh-TW', '113/11/09', '2024-11-09'],
    ['a Buddhist year', 'th', '9 พฤศจิกายน 2567 เวลา 18.20 น.', '2024-11-09T18:20'],
    ['a short Buddhist year', 'th', '9 พ.ย. 67', '2024-11-09'],
    ['a Persian month', 'fa', '۱۹ آبان ۱۴۰۳', '2024-11-09'],
    ['a Persian year by its digits', null, '۱۴۰۳/۰۸/۱۹', '2024-11-09'],
    ['a Hijri month', 'ar', '1 رمضان 1446 هـ', '2025-03-01'],
    ['direction marks', 'ar', '٩\u200f/١١\u200f/٢٠٢٤ ٦:٢٠ م', '2024-11-09T18:20'],
    ['a Levantine month', 'ar', '9 تشرين الثاني 2024', '2024-11-09'],
    ['a Hebrew prefix', 'he', '9 בנובמבר 2024', '2024-11-09'],
    ['Russian on an English page', 'en', '9 ноября 2024, 18:20', '2024-11-09T18:20'],
    ['French on an English page', 'en', 'mar. 9 juillet 2024', '2024-07-09'],
    ['a time behind a foreign weekday', 'en', '19.11.2024 Salı 18:20', '2024-11-19T18:20'],
    ['Polish with no language', null, '9 listopada 2024', '2024-11-09'],
    ['Croatian with no language', null, '9. listopada 2024.', '2024-10-09'],
    ['a malformed language tag', '!?', '9 November 2024', '2024-11-09'],
  ])('%s', (_name, language, text, expected) => {
    expect(read(text, { language })).toMatchObject({ iso: utc(expected), isRelative: false })
  })
})

describe('reads, relative to now,', () => {
  test.each([
    ['en', 'an hour ago', '2025-06-18T11:00'],
    ['en', 'about half an hour ago', '2025-06-18T11:30'],
    ['en', '2 days, 5 hrs ago', '2025-06-16T07:00'],
    ['en', '4 months ago', '2025-02-18T12:00'],
    ['en', 'Kim · 7m', '2025-06-18T11:53'],
    ['en', 'just now', '2025-06-18T12:00'],
    ['en', 'yesterday at 8', '2025-06-17T08:00'],
    ['en', 'Posted by Kim today', '2025-06-18'],
    ['en', 'Saturday', '2025-06-14'],
    ['en', 'last Wednesday', '2025-06-11'],
    ['en', 'Mon 6:20 pm', '2025-06-16T18:20'],
    ['en', '08:15', '2025-06-18T08:15'],
    ['en', '18:15', '2025-06-17T18:15'],
    ['de', 'vor 2 Tagen und einer Stunde', '2025-06-16T11:00'],
    ['de', 'heute Morgen', '2025-06-18'],
    ['es', 'hace 7m', '2025-06-18T11:53'],
    ['ru', 'неделю назад', '2025-06-11T12:00'],
    ['ar', 'منذ يومين', '2025-06-16T12:00'],
    ['ar', 'منذ ساعة', '2025-06-18T11:00'],
    ['zh', '两天前', '2025-06-16T12:00'],
    ['hi', 'कल', '2025-06-17'],
    ['sw', 'saa 4 zilizopita', '2025-06-18T08:00'],
    ['en', 'позавчера, 18:20', '2025-06-16T18:20'],
    [null, 'il y a 4 jours', '2025-06-14T12:00'],
  ])('%s: %s', (language, text, expected) => {
    expect(read(text, { language })).toMatchObject({ iso: utc(expected), isRelative: true })
  })

  test('a month before the 31st', () => {
    expect(isoOf('1 month ago', { nowMs: Date.parse('2025-03-31T12:00:00Z') })).toBe('2025-02-28T12:00:00Z')
  })

  test("yesterday by the zone's own calendar", () => {
    expect(isoOf('yesterday', { timezone: 'Pacific/Auckland' })).toBe('2025-06-18T00:00:00+12:00')
  })
})

describe('finds no date in', () => {
  test.each([
    ...[
      '',
      '2024',
      'November 2024',
      'Issue 12, November 2024',
      '29 February 2023',
      '30 Feb 11 comments',
      '2024-02-30',
      '2024-11-09T25:00',
      '0001-01-01T00:00:00Z',
      '32/13/2024',
      '$11.09',
      '£7m',
      '7M',
      'v2.10.24',
      'Python 3.11.12',
      '10.11.12.13',
      '01-23-45-67-89',
      '2125550147',
      'Order 20241109',
      '24/7',
      '6 min read',
      'Luke 2:14',
      'Zorblat, 18:20',
      '9 Zorblat 2024 | 18:20',
      'USA Today',
      'The Sunday Post',
      'the tools that we have today',
      'These 10 may help',
      'Phone 15 Pro',
      'years ago',
      'forty-two minutes ago',
      '99999 years ago',
    ].map((text) => ['en', text]),
    ['de', 'hier'],
    ['es', 'por la mañana'],
    ['ru', 'Да'],
    ['ru', 'сорок минут назад'],
    ['zh', '日前'],
  ])('%s: "%s"', (language, text) => {
    expect(read(text, { language })).toEqual({ ok: false, reason: 'not-a-date' })
  })
})

describe('zones:', () => {
  const berlin = { timezone: 'Europe/Berlin' }
  test.each([
    ['a bare day is midnight', '2024-07-09', berlin, '2024-07-09T00:00:00+02:00'],
    ['a printed offset wins', 'Tue, 09 Jul 2024 08:00:00 -0330', berlin, '2024-07-09T08:00:00-03:30'],
    ['an offset from GMT', '9 July 2024 08:00 (GMT+7)', {}, '2024-07-09T08:00:00+07:00'],
    ['a skipped time moves on', '2024-03-31 02:30', berlin, '2024-03-31T03:30:00+02:00'],
    ['a repeated time is the first', '2024-10-27 02:30', berlin, '2024-10-27T02:30:00+02:00'],
    ['a skipped midnight', '2024-09-08', { timezone: 'America/Santiago' }, '2024-09-08T01:00:00-03:00'],
    ['PT follows summer time', 'July 9, 2024 8am PT', {}, '2024-07-09T08:00:00-07:00'],
    ['French "est" is a verb', '9 juillet 2024 08:00 est', { language: 'fr' }, '2024-07-09T08:00:00Z'],
    ['IST by zone', '9 July 2024 08:00 IST', { timezone: 'Europe/Dublin' }, '2024-07-09T08:00:00+01:00'],
    ['IST by language', '9 July 2024 08:00 IST', { language: 'en-IN' }, '2024-07-09T08:00:00+05:30'],
    ['CST in China', '2024-07-09 08:00 CST', { language: 'zh' }, '2024-07-09T08:00:00+08:00'],
    ['CST elsewhere', '2024-01-09 08:00 CST', { language: 'en' }, '2024-01-09T08:00:00-06:00'],
  ])('%s', (_name, text, context, expected) => {
    expect(isoOf(text, context)).toBe(expected)
  })

  test.each([
    ['9 July 2024 08:00', {}, true],
    ['9 July 2024 08:00 IST', {}, true],
    ['9 July 2024 08:00', berlin, false],
    ['9 July 2024 08:00 UTC', {}, false],
    ['9 July 2024', {}, false],
    ['2 hours ago', {}, false],
  ])('"%s" with %o lacks one: %s', (text, context, lacksZone) => {
    expect(read(text, context)).toMatchObject({ lacksZone })
  })
})

describe('order:', () => {
  const [dmy, mdy] = [utc('2024-02-07'), utc('2024-07-02')]
  const plain = { ok: true, isRelative: false, lacksZone: false }
  const ambiguous = { ok: false, reason: 'ambiguous-order' }
  test.each([
    ['bare English decides nothing', '07/02/2024', { language: 'en' }, { ...ambiguous, choices: { dmy, mdy } }],
    ['a short year adds a choice', '07/02/24', {}, { ...ambiguous, choices: { dmy, mdy, ymd: utc('2007-02-24') } }],
    ['a region decides', '07/02/2024', { language: 'en_US' }, { ...plain, iso: mdy, choices: { dmy, mdy } }],
    ['dots put the day first', '07.02.2024', { language: 'en' }, { ...plain, iso: dmy, choices: { dmy, mdy } }],
    ['a stated order wins', '07/02/2024', { language: 'en-US', order: 'dmy' }, { ...plain, iso: dmy }],
    ['a stated year first', '24/02/07', { order: 'ymd' }, { ...plain, iso: dmy }],
    ['equal numbers', '07/07/24', {}, { ...plain, iso: utc('2024-07-07') }],
    ['a day over 12 first', '27/02/24', {}, { ...plain, iso: utc('2024-02-27'), provenOrder: 'dmy' }],
    ['a day over 12 second', '2/27/2024', { order: 'dmy' }, { ...plain, iso: utc('2024-02-27'), provenOrder: 'mdy' }],
    ['a full year first proves nothing', '2024/02/27', {}, { ...plain, iso: utc('2024-02-27') }],
  ])('%s', (_name, text, context, expected) => {
    expect(read(text, context)).toEqual(expected)
  })
})

describe('with a format', () => {
  test.each([
    ['DD.MM.YYYY HH:mm', 'No. 4, 07.02.2024 18:20', utc('2024-02-07T18:20')],
    ['MM.dd.yyyy', '07.02.2024', utc('2024-07-02')],
    ['dd.mm.yyyy', '07.02.2024', utc('2024-02-07')],
    ['%-d %B %Y, %I:%M %p', '7 февраля 2024, 6:20 PM', utc('2024-02-07T18:20')],
    ['%F %T', '2024-02-07 18:20:09', utc('2024-02-07T18:20:09')],
    ['MMMM Do, YYYY', 'Posted February 7th, 2024', utc('2024-02-07')],
    ['D MMMM YYYY [at] H.mm Uhr', '7 February 2024 at 8.20 Uhr', utc('2024-02-07T08:20')],
    ["yyyy-MM-dd'T'HH:mmXXX", '2024-02-07T18:20+05:30', '2024-02-07T18:20:00+05:30'],
    ['yyMMdd', 'scan_240207.pdf', utc('2024-02-07')],
    ['MMMM YYYY', 'February 2024', utc('2024-02-01')],
    ['X', 'at=1731139626', utc('2024-11-09T08:07:06')],
    ['DD.MM.YYYY', '31.02.2024', 'not-a-date'],
    ['DD.MM.YYYY', '2024-02-07', 'not-a-date'],
    ['(*', '2024-02-07', 'not-a-date'],
  ])('%s reads "%s"', (format, text, expected) => {
    expect(isoOf(text, { format })).toBe(expected)
  })
})

describe('in a long text', () => {
  test('finds a date near the start', () => {
    expect(isoOf(`${' '.repeat(50_000)}9 November 2024 ${'word '.repeat(200_000)}`)).toBe(utc('2024-11-09'))
  })

  test('never reads a date that the limit cut short', () => {
    const results = Array.from({ length: 60 }, (_, step) => isoOf(`${'x'.repeat(3950 + step * 5)} 9 November 2021`))
    expect(new Set(results)).toEqual(new Set([utc('2021-11-09'), 'not-a-date']))
  })
})

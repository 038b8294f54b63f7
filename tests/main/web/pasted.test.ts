import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Jar } from '../../../src/main/web/cookies'
import { ownCookies, withoutSuperseded } from '../../../src/main/web/pasted/cookies'
import { readPasted } from '../../../src/main/web/pasted/forms'

const START = 'https://www.forum.example/board/'
const LATER = 4_000_000_000

function kept(text) {
  const { cookies, url = '' } = readPasted(text)
  return ownCookies(cookies, [new URL(START)], URL.parse(url) ?? undefined)
}
const sentTo = (address, text) => new Jar(kept(text)).headerFor(new URL(address)).split('; ').sort().join('; ')

const NETSCAPE = `# Netscape HTTP Cookie File
# This is a generated file.

#HttpOnly_.forum.example\tTRUE\t/\tTRUE\t0\tsid\ta=b%2F
www.forum.example\tFALSE\t/board\tFALSE\t${LATER}\tuser\t7
.bank.example\tTRUE\t/\tTRUE\t${LATER}\tsid\tother
.forum.example\tTRUE\t/\tTRUE\t1000\told\tgone
`
const ROWS = [
  { name: 'sid', value: 'a=b%2F', domain: '.forum.example', path: '/', hostOnly: false, session: true },
  { name: 'user', value: '7', domain: 'www.forum.example', path: '/', hostOnly: true, expirationDate: LATER + 0.5 },
  { name: 'sid', value: 'other', domain: '.bank.example', path: '/' },
]
const TABLE = `sid\ta=b%2F\t.forum.example\t/\tSession\t9\t✓\t✓\tLax\t\t\tMedium
user\t7\twww.forum.example\t/\t2096-10-02T07:06:40.000Z\t5\t\t\t\t\t\tMedium
`

test.each([
  ['a header', 'Cookie: sid=a=b%2F; user=7\n'],
  ['a header’s value', ' sid=a=b%2F;user=7; '],
  ['document.cookie', "'sid=a=b%2F; user=7'"],
  ['document.cookie in double quotes', '"sid=a=b%2F; user=7"'],
  ['a pair a line', 'sid=a=b%2F\nuser=7'],
  ['all of a request’s headers', 'GET /board/?a=1 HTTP/1.1\r\nHost: x\r\ncookie: sid=a=b%2F; user=7\r\nAccept: a;q=1'],
  ['headers with values below their names', 'accept\ntext/html;q=0.9\ncookie\nsid=a=b%2F; user=7\npriority\nu=0, i'],
  ['cURL with -H', `curl '${START}' \\\n  -H 'Accept: a;q=1' \\\n  -H 'Cookie: sid=a=b%2F; user=7' --compressed`],
  ['cURL with -b and escapes', `curl '${START}' -b $'sid=a\\u003db%2F; user=7' -H 'priority: u=0, i'`],
  ['cURL for cmd', `curl ^"${START}^" ^\r\n  -H ^"accept: a^" ^\r\n  -b ^"sid=a=b^%^2F; user=7^"`],
  ['cURL for PowerShell', `curl.exe "${START}" \`\n  -H "Cookie: sid=a=b%2F; user=7"`],
  ['a copy as fetch', `fetch("${START}", {\n  "headers": {\n    "cookie": "sid=a=b%2F; user=7",\n  }\n})`],
  ['cookies.txt', NETSCAPE],
  ['cookies.txt from Windows', `\ufeff${NETSCAPE.replaceAll('\n', '\r\n')}`],
  ['cookies.txt whose tabs became spaces', NETSCAPE.replaceAll('\t', '    ')],
  ['cookies.txt with no expiry', NETSCAPE.replace('\t0\t', '\t\t')],
  ['an extension’s JSON', JSON.stringify(ROWS, null, 2)],
  ['a driver’s JSON', JSON.stringify({ origins: [], cookies: ROWS.map((row) => ({ ...row, expires: -1 })) })],
  [
    'JSON with raw keys',
    JSON.stringify(
      ROWS.map((row) => ({ 'Host raw': `https://${row.domain}/`, 'Name raw': row.name, 'Content raw': row.value })),
    ),
  ],
  ['Firefox’s request cookies', '{ "Request Cookies": { "sid": "a=b%2F", "user": "7" } }'],
  ['the table', TABLE],
  ['a table in another order', 'Domain\tPath\tName\tValue\n.forum.example\t/\tsid\ta=b%2F\n.forum.example\t/\tuser\t7'],
  ['the table under its header', `Name\tValue\tDomain\tPath\tExpires / Max-Age\tSize\n${TABLE}`],
])('reads %s', (_, text) => {
  expect(sentTo(START, text)).toBe('sid=a=b%2F; user=7')
})

test.each([
  ['a subdomain gets only the domain’s cookie', 'https://img.forum.example/board/', NETSCAPE, 'sid=a=b%2F'],
  ['plain HTTP gets no secure cookie', 'http://www.forum.example/board/', NETSCAPE, 'user=7'],
  ['another site gets none', 'https://bank.example/', NETSCAPE, ''],
  ['a header’s cookies keep to the start’s host', 'https://img.forum.example/', 'sid=1', ''],
  ['an empty value is kept', START, '.forum.example\tTRUE\t/\tFALSE\t0\tflag\t\n', 'flag='],
])('%s', (_, address, text, header) => {
  expect(sentTo(address, text)).toBe(header)
})

test.each([
  [
    'another site’s request',
    `curl 'https://bank.example/' -b 'sid=hush'`,
    'None of the cookies belongs to forum.example.',
  ],
  ['a public suffix’s cookie', '.example\tTRUE\t/\tFALSE\t0\tsid\thush', 'None of the cookies belongs'],
  ['expired cookies', '.forum.example\tTRUE\t/\tFALSE\t1000\tsid\thush', 'all expired'],
  ['a shortened value', 'sid=hush…end', 'shortened'],
  ['a line break in a value', JSON.stringify([{ name: 'sid', value: 'hush\r\nHost: x' }]), 'a character'],
])('refuses %s without quoting a value', (_, text, message) => {
  expect(() => kept(text)).toThrow(message)
  expect(() => kept(text)).not.toThrow('hush')
})

test.each([
  'hunter2',
  'https://forum.example/?a=1',
  '<a href=x>',
  '[{"name": "sid"',
  "curl 'https://forum.example/?a=1'",
])('finds no cookie in %s', (text) => expect(readPasted(text).cookies).toEqual([]))

test('a cookie that the site sets in another scope replaces the pasted one', () => {
  const jar = new Jar([])
  jar.receive(new URL(START), ['sid=new; Domain=forum.example; Path=/board'])
  expect(withoutSuperseded(kept('sid=old; user=7'), jar.changes).map(({ key }) => key)).toEqual(['user'])
})

test('any cookies come back from a header, cURL and cookies.txt alike', () => {
  const cookie = fc.record({
    name: fc.stringMatching(/^c[\w.-]{1,8}$/),
    value: fc.stringMatching(/^[\w%=+/|:"$^!-]{0,20}$/),
  })
  fc.assert(
    fc.property(fc.array(cookie, { minLength: 1, maxLength: 5 }), (cookies) => {
      const header = cookies.map(({ name, value }) => `${name}=${value}`).join('; ')
      const file = cookies.map(({ name, value }) => `forum.example\tFALSE\t/\tFALSE\t0\t${name}\t${value}`).join('\n')
      for (const text of [header, `curl '${START}' -b '${header}'`, file])
        expect(readPasted(text).cookies).toMatchObject(cookies.map((each) => ({ ...each })))
    }),
    { seed: 1 },
  )
})

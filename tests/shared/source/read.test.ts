import fc from 'fast-check'
import { expect, test } from 'vitest'
import { stringify } from 'yaml'
import { readSource, sourceOrThrow } from '../../../src/shared/source/read'
import { errorsOf, withRule, withSetting, withStep } from './files'

const CLEAN = `title: Harbour Gazette  # shown in readers
configurators:
  - path:
      - https://gazette.example/
      - href="(/n/\\d+)"     # a mask
    structure:
      content: { css: .story, remove: [.share] }
`
const READ = {
  title: 'Harbour Gazette',
  configurators: [
    {
      path: ['https://gazette.example/', 'href="(/n/\\d+)"'],
      structure: { content: { css: '.story', remove: ['.share'] } },
    },
  ],
}

test('reads a script’s selectors and texts as they were typed', () => {
  const script =
    '    script:\n      - element: div#more\n        do: type\n        text: 1.10\n      - { do: scroll, repeat: 3 }\n'
  expect(sourceOrThrow(CLEAN + script).configurators[0].script).toEqual([
    { element: 'div#more', do: 'type', text: '1.10' },
    { do: 'scroll', repeat: 3 },
  ])
})

test.each([
  ['as it is', CLEAN],
  ['with a BOM', `\ufeff${CLEAN}`],
  ['with CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['with CR', CLEAN.replaceAll('\n', '\r')],
  ['between document markers', `---\n${CLEAN}...\n`],
  ['as JSON', JSON.stringify(READ)],
  ['as JSON with tabs and a BOM', `\ufeff${JSON.stringify(READ, null, '\t')}`],
])('reads a file %s', (_name, text) => {
  expect(sourceOrThrow(text)).toEqual(READ)
})

test.each([
  ['title: 2024', { title: '2024' }],
  ['request: { browser: true }', { request: { browser: true } }],
  ['title: 1.10', { title: '1.10' }],
  ['title: No', { title: 'No' }],
  ['tags: local', { tags: ['local'] }],
  ['tags: [2026, no, " cafe\u0301 "]', { tags: ['2026', 'no', 'café'] }],
  ['tags:', {}],
  ['dateOrder: DMY', { dateOrder: 'dmy' }],
  ['language: no', { language: 'no' }],
  ['language: pt_br', { language: 'pt-BR' }],
  ['encoding: CP1251', { encoding: 'CP1251' }],
  ['timezone: Asia/Kolkata', { timezone: 'Asia/Kolkata' }],
  ['every: 1h 30m #often', { every: '1h 30m' }],
  ['every: 0 7 * * 1-5', { every: '0 7 * * 1-5' }],
  ['request: { delay: 0, timeout: 10s }', { request: { delay: 0, timeout: '10s' } }],
  ['request: { robots: no, proxy: false }', { request: { robots: false, proxy: false } }],
  [
    "request: { proxy: 'socks5://u:${KEY}@p.example:1080' }",
    { request: { proxy: 'socks5://u:${KEY}@p.example:1080' } },
  ],
  ['request: { headers: { DNT: 1 } }', { request: { headers: { DNT: '1' } } }],
  ['filter: { exclude: { regex: ^ad } }', { filter: { exclude: [{ regex: '^ad' }] } }],
])('reads the setting %s', (line, settings) => {
  expect(sourceOrThrow(withSetting(line))).toEqual({ ...settings, configurators: expect.any(Array) })
})

test('reads a lone configurator with a lone address', () => {
  expect(sourceOrThrow('configurators:\n  path: https://a.example/?key=${KEY}')).toEqual({
    configurators: [{ path: ['https://a.example/?key=${KEY}'] }],
  })
})

test.each([
  ['author: false', { author: false }],
  ['link: { attr: href }', { link: { attr: 'href' } }],
  ['title: { css: h1, regex: (.+) - }', { title: { css: 'h1', regex: '(.+) -' } }],
  ['fields: { shop: { fields: { name: b } } }', { fields: { shop: { fields: { name: 'b' } } } }],
  ['fields: { constructor: b, 2024: i }', { fields: { constructor: 'b', 2024: 'i' } }],
  ['title: &heading h1\n      summary: *heading', { title: 'h1', summary: 'h1' }],
])('reads the rule %s', (line, rules) => {
  expect(sourceOrThrow(withRule(line)).configurators[0].structure).toEqual({ ...rules, image: 'img' })
})

test.each([
  ['titel: x', 'did you mean "title"'],
  ['DateOrder: dmy', 'did you mean "dateOrder"? Keys are sensitive to letter case'],
  ['interval: 1h', 'did you mean "every"'],
  ['structure: {}', 'belongs in an entry of "configurators"'],
  ['toString: x', 'Unknown key "toString"'],
  ['login: x', 'Write keys such as "url", "script", "loggedIn"'],
  ['tags: a, b', 'Write [a, b]'],
  ['dateOrder: dym', 'Write dmy, mdy or ymd'],
  ['language: english', 'not a language code'],
  ['language: jp', 'not a language code'],
  ['timezone: London', 'not the name of a time zone'],
  ['timezone: BST', 'not the name of a time zone'],
  ['encoding: utf-9', 'not an encoding'],
  ['every: 30', 'Write 30m'],
  ['every: 30s', 'less than a minute'],
  ['every: often', 'neither a duration nor a cron line'],
  ["every: '* * * * * *'", 'five parts'],
  ['every: 99 * * * *', 'minute: 99'],
  ['every: 0 0 31 2 *', 'never comes'],
  ['request: { timeout: 30 }', 'write 30s'],
  ['request: { delay: 1.5 }', 'write 1.5s'],
  ['request: { delay: -1 }', 'not a duration'],
  ['request: { proxy: p.example:3128 }', 'http://proxy.example:3128'],
  ['request: { headers: { User Agent: x } }', 'not a valid header name'],
  ['request: { headers: { A: "x\\r\\nB: y" } }', 'line break'],
  ["request: { headers: { A: '${MY-KEY}' } }", 'does not name a secret'],
])('refuses the setting %s', (line, words) => {
  expect(errorsOf(withSetting(line))).toEqual([expect.stringMatching(/^1: /)])
  expect(errorsOf(withSetting(line))[0]).toContain(words)
})

test.each([
  [withStep('- a.story'), `"css: 'a.story'" if it is a selector, or "links: 'a.story'"`],
  [withStep('- mask: (?:a)'), 'no parentheses'],
  [withStep('- https://other.example/'), 'Several start addresses go in one list'],
  [withStep('- href="(x"'), '"(" is never closed'],
  [withStep('- { css: a, links: b }'), 'has "links" and "css"'],
  [withStep('- next: a'), 'does not say which links'],
  [withStep('- feed: false'), 'Write true'],
  [withStep('- { feed: true, css: a }'), 'A step has one kind'],
  [withStep('- { css: a, pages: 0 }'), 'a whole number from 1 up'],
  [withStep('- { css: a, entry: { title: [b, { atr: x }] } }'), 'did you mean "attr"'],
  [withRule('title: [h1, { css: b, type: nmber }]'), 'Write text, html, number, date or url'],
  [withRule('title: { css: b, begin: x }'), 'has "css" and "begin"'],
  [withRule('title: { css: b, from: end }'), 'Add "begin" or "end"'],
  [withRule('title: {}'), 'This rule is empty'],
  [withRule('title:'), '"title" is empty'],
  [withRule('title: true'), 'cannot be true'],
  [withRule('title: //h1'), "{ xpath: '//h1' }"],
  [withRule('title: h1:nope'), 'not a valid CSS selector'],
  [withRule('title: div >'), 'not a valid CSS selector'],
  [withRule('price: .price'), 'goes under "fields"'],
  [withRule('fields: { a: { each: li } }'), '"each" needs "fields"'],
  [withRule('fields: { __proto__: { css: b } }'), 'cannot be used as a name'],
  [withRule('fields: { a: b, a: i }'), 'The key "a" is repeated'],
  [withRule('replace: [[a]]'), 'a list of two'],
  [withRule('title:h1'), 'a colon and a space'],
  [withRule("title: 'h1"), 'never closed'],
  [withRule('title: { css: h1'), 'never closed'],
])('refuses line 4 of %j', (text, words) => {
  expect(errorsOf(text)).toEqual([expect.stringMatching(/^4: /)])
  expect(errorsOf(text)[0]).toContain(words)
})

test.each([
  ['an empty file', '# nothing\n', /^1: The file is empty/],
  ['no configurators', 'title: x', /"configurators" is missing/],
  ['no start', 'configurators:\n- path: [{ css: a }]', /^2: A path must begin with its start address/],
  ['no scheme', 'configurators:\n- path: a.example/news', /^2: .*Write https:\/\/a.example\/news/],
  ['a local file', 'configurators:\n- path: file:///notes.html', /Only http and https/],
  ['a secret as the host', 'configurators:\n- path: https://${HOST}/', /secret cannot stand/],
  ['a web page', '<html>\n<p>a: b</p>\n</html>', /HTML or XML/],
  ['two documents', `${CLEAN}---\n${CLEAN}`, /^8: A second YAML document/],
  ['tabs', CLEAN.replaceAll('  ', '\t'), /^3: .*tabs/],
  ['non-breaking spaces', CLEAN.replace('    structure', '\u00a0 \u00a0 structure'), /^6: A non-breaking space/],
  ['curly quotes', CLEAN.replace('.story', '‘.story’'), /^7: Curly quotes/],
  ['a Markdown fence', `\`\`\`yaml\n${CLEAN}\`\`\``, /^1: .*Markdown/],
  ['UTF-16', Buffer.from(CLEAN, 'utf16le').toString(), /Save the file as UTF-8/],
  ['Latin-1', Buffer.from(withSetting('title: Café'), 'latin1').toString(), /^1: .*not in UTF-8/],
  ['a key indented too far', withRule('title: h1\n        author: b'), /^5: The indentation/],
  ['a key indented too little', withRule('title: h1\n     author: b'), /^5: The indentation/],
  ['a step indented too far', withStep('  - href="(x)"'), /Line up the dashes/],
  ['more than 1 MB of bytes', withSetting(`# ${'é'.repeat(600_000)}`), /larger than 1 MB/],
  ['deep nesting', `title: ${'['.repeat(20_000)}`, /nested too deeply/],
  ['an alias inside itself', withRule('title: &a { fields: { x: *a } }'), /nested too deeply/],
])('refuses %s', (_name, text, error) => {
  expect(errorsOf(text)).toEqual([expect.stringMatching(error)])
})

test('refuses an alias bomb', () => {
  const level = (n) => `f${n + 1}: &f${n + 1} { fields: { ${[...'abcdefghi'].map((name) => `${name}: *f${n}`)} } }`
  const bomb = ['f0: &f0 b', ...Array.from({ length: 12 }, (_, n) => level(n))].join(', ')
  expect(errorsOf(withRule(`fields: { ${bomb} }`))).toEqual([expect.stringContaining('aliases')])
})

test('places each error, in order', () => {
  const text = withSetting('\ufeffevery: 5\r\nrequest: { dely: 1s }')
  expect(readSource(text).errors.map(({ line, column, range }) => [line, column, text.slice(...range)])).toEqual([
    [1, 8, '5'],
    [2, 12, 'dely'],
  ])
})

test('sourceOrThrow names every line', () => {
  expect(() => sourceOrThrow(withSetting('every: 5\ntitel: x'))).toThrow(
    expect.objectContaining({
      kind: 'wrong-input',
      problem: expect.objectContaining({
        code: 'wrong-source-file',
        message: expect.stringMatching(/^Line 1: .*\nLine 2: /),
      }),
    }),
  )
})

test('any damage to a file gives a source or placed errors', () => {
  const damage = fc.tuple(
    fc.nat(CLEAN.length),
    fc.nat(4),
    fc.string({ unit: fc.constantFrom(...'\n\t :-#[]{},&*!?|>\'"a') }),
  )
  fc.assert(
    fc.property(damage, ([at, cut, added]) => {
      const text = CLEAN.slice(0, at) + added + CLEAN.slice(at + cut)
      const result = readSource(text)
      expect(result.ok || result.errors.length > 0).toBe(true)
      for (const { range, message, fix } of result.errors ?? []) {
        expect(0 <= range[0] && range[0] <= range[1] && range[1] <= text.length).toBe(true)
        expect(`${message} ${fix}`).not.toMatch(/undefined|invalid input/i)
      }
    }),
    { seed: 1, numRuns: 1_000 },
  )
})

test('a text that a program wrote as YAML or JSON is read back', () => {
  fc.assert(
    fc.property(fc.string(), fc.constantFrom(stringify, JSON.stringify), (text, write) => {
      const source = { configurators: [{ path: ['https://a.example/'], structure: { replace: [['a', text]] } }] }
      expect(sourceOrThrow(write(source))).toEqual(source)
    }),
    { seed: 1, numRuns: 300 },
  )
})

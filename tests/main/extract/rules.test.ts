import fc from 'fast-check'
import { expect, test } from 'vitest'
import { contextOf } from '../../../src/main/extract/context'
import { filterReason, judge } from '../../../src/main/extract/filter'
import { followStep } from '../../../src/main/extract/links'
import { nextPage } from '../../../src/main/extract/next-page'
import { readTarget } from '../../../src/main/extract/target'
import { Page } from '../../../src/main/page/page'

const AT = 'https://news.example/uk/'
const settings = { nowMs: Date.parse('2026-03-15T12:00:00Z') }
const contextFor = (html, structure = {}) => contextOf(new Page(AT, html), settings, structure)
const read = (html, structure, entry?) =>
  readTarget(contextFor(html, structure), { structure, settings, entry }).readings
const values = (html, structure) => read(html, structure).map((reading) => reading.values)
const field = (html, rule) => values(`<h1>T</h1>${html}`, { fields: { value: rule } })[0].fields.value
const content = (html, rule = 'main', replace?) => values(`<h1>T</h1>${html}`, { content: rule, replace })[0].content

test.each([
  ['css takes the first element', '<i>a</i><i>b</i>', 'i', 'a'],
  ['css with all', '<i>a</i><i></i><i>b</i>', { css: 'i', all: true }, ['a', 'b']],
  ['text is one line without scripts', '<p>a\n b<br>c<script>x</script>&nbsp;d\u0007\u202e</p>', 'p', 'a b c d'],
  ['attr takes the first that has it', '<i>a</i><i TITLE="x &amp; y">b</i>', { css: 'i', attr: 'Title' }, 'x & y'],
  ['attr is no property of objects', '<i>a</i>', { css: 'i', attr: 'constructor' }, null],
  ['a meta element gives its content', '<meta name="k" content="v">', 'meta[name=k]', 'v'],
  ['remove', '<p>a <b>b</b> <u>c</u></p>', { css: 'p', remove: ['b', 'u'] }, 'a'],
  ['alternatives skip what is empty', '<i></i><b>b</b>', ['u', 'i', 'b'], 'b'],
  [
    'xpath element',
    '<dl><dt>Size</dt><dd>9</dd></dl>',
    { xpath: '//dt[contains(text(), "Size")]/following-sibling::dd' },
    '9',
  ],
  ['xpath attribute', '<a rel="x" href="/y">a</a>', { xpath: '//a[@rel="x"]/@href' }, '/y'],
  ['xpath text', '<p> <b>a</b> b &lt; c</p>', { xpath: '//p/text()' }, 'b < c'],
  ['xpath string', '<p>a: b</p>', { xpath: 'substring-after(//p, ":")' }, 'b'],
  [
    'xpath through an implied tbody',
    '<table><tr><td>a<td>b</table>',
    { xpath: '/html/body/table/tbody/tr/td[2]' },
    'b',
  ],
  ['regex takes its parentheses', '<p>By ANN &amp; co</p>', { regex: 'by ([^<]+)<' }, 'ANN & co'],
  ['regex takes the whole match', '<p>Код Ж12</p>', { regex: '\\bж\\d+' }, 'Ж12'],
  ['regex inside an attribute', '<a data-x="a&amp;b">z</a>', { regex: 'data-x="(.*?)"' }, 'a&b'],
  ['regex inside a script', '<script>x = {"n":"a<b"}</script>', { regex: '"n":"(.*?)"' }, 'a<b'],
  ['regex inside a comment', '<!-- id 41 -->', { regex: 'id (\\d+)' }, '41'],
  [
    'regex narrows the text, not the tags',
    '<p class="c12">Sold out</p><p>At <b>7</b> now</p>',
    { css: 'p', regex: '\\d+' },
    '7',
  ],
  ['regex that speaks of tags narrows the source', '<p>a <b>b</b></p>', { css: 'p', regex: '<b>(.*?)</b>' }, 'b'],
  ['regex narrows an attribute', '<a href="/n/41.html">a</a>', { css: 'a', attr: 'href', regex: '\\d+' }, '41'],
  ['landmarks are left out', 'x [a] y', { begin: '\\[', end: '\\]' }, 'a'],
  ['end is sought after begin', 'END a START b END', { begin: 'START', end: 'END' }, 'b'],
  [
    'a closing tag ends its own element',
    '<div class="a">x<div>y</div>z</div>w',
    { begin: '<div class="a"', end: '</div>' },
    'x y z',
  ],
  ['a closing tag of an element left open', '<p>x<p>y</p>', { begin: '<p>', end: '</p>' }, 'x'],
  ['a cut inside a tag drops its remainder', '<td class="a" id="b">x</td>', { begin: 'class="a"', end: '</td' }, 'x'],
  ['a chain of landmarks', '<b>1</b> Price <b>2</b>', { begin: ['Price', '<b>'], end: '<' }, '2'],
  ['a chain under end', '[a.b;c.d', { begin: '\\[', end: [';', '\\.'] }, 'a.b;c'],
  ['from the end', '<b>1</b><b>2</b><hr><b>3</b>', { begin: ['<hr>', '<b>'], end: '</b>', from: 'end' }, '2'],
  ['a missing end is a miss', '<b>1 and the rest', { begin: '<b>', end: '<!--end-->' }, null],
  ['a missing begin is a miss', '1</b>', { begin: '<b>', end: '</b>' }, null],
  ['type number', '<p>€ 1.299,50</p>', { css: 'p', type: 'number' }, 1299.5],
  ['zero is a value', '<p>0 left</p>', [{ css: 'p', type: 'number' }, 'h1'], 0],
  [
    'type date with a format',
    '<p>03.05.2026</p>',
    { css: 'p', type: 'date', format: 'MM.DD.YYYY' },
    '2026-03-05T00:00:00Z',
  ],
  [
    'a date’s stamp inside its wrapper',
    '<p>By Ann <time datetime="2026-01-05T10:00Z">2 months ago</time></p>',
    { css: 'p', type: 'date' },
    '2026-01-05T10:00:00Z',
  ],
  [
    'not the stamp of another date',
    '<p>5 March 2026, updated <time datetime="2026-03-09">later</time></p>',
    { css: 'p', type: 'date' },
    '2026-03-05T00:00:00Z',
  ],
  ['a backslash names parentheses too', '<p>a b</p>', { css: 'p', replace: [['(a) (b)', '\\2 \\1']] }, 'b a'],
  ['type url', '<p><a href="x.pdf">a</a></p>', { css: 'p', type: 'url' }, `${AT}x.pdf`],
  [
    'a rule’s own table, in order',
    '<p>ab</p>',
    {
      css: 'p',
      replace: [
        ['a(b)', '$1c'],
        ['c', 'd'],
      ],
    },
    'bd',
  ],
  [
    'records nest, with gaps kept in place',
    '<div class="c"><b>a</b><ul><li>x<li>y</ul></div><div class="c"><ul><li>z</ul></div>',
    { each: '.c', fields: { who: 'b', said: { each: 'li', fields: { text: 'li' } } } },
    [
      { who: 'a', said: [{ text: 'x' }, { text: 'y' }] },
      { who: null, said: [{ text: 'z' }] },
    ],
  ],
  [
    'kinds of rule nest in any order',
    '<p>-<b>a</b> 1 -<b>b</b> 2</p>',
    { css: 'p', each: { begin: '-' }, fields: { k: 'b', v: { regex: '\\d' } } },
    [
      { k: 'a', v: '1' },
      { k: 'b', v: '2' },
    ],
  ],
])('a rule: %s', (_, html, rule, expected) => {
  expect(field(html, rule)).toEqual(expected)
})

test.each([
  [
    'drops scripts, handlers and styles',
    '<p onclick="x()" style="a" class="b">a<script>x()</script><style>b</style></p>',
    '<p>a</p>',
  ],
  ['drops an address that runs', '<a href=" JaVa\nscript:x()">a</a><img src="javascript:x()">', 'a'],
  [
    'makes addresses absolute',
    '<a href="../x?a=1&amp;b=2">a</a>',
    '<a href="https://news.example/x?a=1&amp;b=2">a</a>',
  ],
  [
    'keeps text as text',
    '&lt;script&gt;<img src="i.png" alt="&quot; onerror=&quot;x">',
    `&lt;script&gt;<img src="${AT}i.png" alt="&quot; onerror=&quot;x">`,
  ],
  [
    'shows a lazy image once',
    '<img src="data:," data-src="i.png"><noscript><img src="i.png"></noscript>',
    `<img src="${AT}i.png">`,
  ],
  ['finds an image in noscript alone', '<noscript><img src="i.png"></noscript>', `<img src="${AT}i.png">`],
  ['drops counters', 'a<img src="/t.gif" width="1" height="1">', 'a'],
  [
    'turns a frame into a link',
    '<iframe src="https://video.example/1" title="Film"></iframe>',
    '<a href="https://video.example/1">Film</a>',
  ],
  [
    'keeps tables and code',
    '<table><tr><td colspan="2"></td></tr></table><pre>a\n  b</pre>',
    '<table><tbody><tr><td colspan="2"></td></tr></tbody></table><pre>a\n  b</pre>',
  ],
])('content %s', (_, html, expected) => {
  expect(content(`<main>${html}</main>`)).toBe(expected)
})

test.each([
  [
    'across tags, leaving addresses alone',
    '<p>A <a href="/cat">cat</a> naps. Read <b>more</b></p>',
    [
      ['cat', 'dog'],
      [' ?Read more$', ''],
    ],
    '<p>A <a href="https://news.example/cat">dog</a> naps.</p>',
  ],
  ['as text', '<p>a &amp; b</p>', [['(a) & b', '<i>$1</i>']], '<p>&lt;i&gt;a&lt;/i&gt;</p>'],
  [
    'in the markup where it speaks of tags, and is sanitised again',
    '<p>Advert</p><p>a</p>',
    [['<p>Advert</p>', '<script>x()</script>']],
    '<p>a</p>',
  ],
])('the table replaces in content %s', (_, html, table, expected) => {
  expect(content(`<main>${html}</main>`, 'main', table)).toBe(expected)
})

test('content never holds a tag, an attribute or an address that could run', () => {
  const bits = [
    '<script>',
    '</script>',
    '<svg>',
    '<math>',
    '<style>',
    '<noscript>',
    '</noscript>',
    '<a href="javascript:x">',
    '<img src=x onerror=y>',
    '<iframe src="/f" title="<b>">',
    '<textarea>',
    '<xmp>',
    '<!--',
    '-->',
    '<p',
    '>',
    '"',
    '&lt;',
    '<',
    'text',
    '<td>',
    '<video src="/v" onplay=x>',
  ]
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...bits), { maxLength: 25 }), (parts) => {
      for (const { name, attribs } of new Page(AT, content(`<main>x${parts.join('')}`)).tree.elements) {
        expect(['html', 'head', 'body', 'p', 'div', 'a', 'img', 'video']).toContain(name)
        expect(Object.keys(attribs).filter((each) => !['href', 'src', 'controls'].includes(each))).toEqual([])
        expect(attribs.href ?? attribs.src ?? AT).toMatch(/^https:/)
      }
    }),
    { seed: 3, numRuns: 500 },
  )
})

test.each([
  [
    'begin alone splits at each',
    '<hr><b>A</b> one<hr><b>B</b> two',
    { items: { begin: '<hr>' }, title: 'b' },
    [
      { title: 'A', text: 'one' },
      { title: 'B', text: 'two' },
    ],
  ],
  [
    'one landmark ends a message and begins the next',
    '<hr>A<hr>B<hr>',
    { items: { begin: '<hr>', end: '<hr>' } },
    [{ text: 'A' }, { text: 'B' }],
  ],
  [
    'an element that the landmark opened can be named',
    '<h3>A</h3><p>one</p><h3>B</h3><p>two</p>',
    { items: { begin: '<h3>' }, title: 'h3' },
    [
      { title: 'A', text: 'one' },
      { title: 'B', text: 'two' },
    ],
  ],
  [
    'bounds hide other messages',
    '<li>Menu</li><main><li>A</li></main><li>Foot</li>',
    { begin: '<main', end: '</main>', items: 'li' },
    [{ text: 'A' }],
  ],
  [
    'an xpath from the root keeps to its message',
    '<li><b>A</b></li><li><b>B</b></li>',
    { items: 'li', title: { xpath: '//b' } },
    [{ title: 'A' }, { title: 'B' }],
  ],
  [
    'a relative xpath may reach a sibling',
    '<dt>A<dd>one<dt>B<dd>two',
    { items: { xpath: '//dt' }, content: { xpath: 'following-sibling::dd' } },
    [{ text: 'one' }, { text: 'two' }],
  ],
  [
    'a selector may start at the message',
    '<li><p><b>x</b></p><b>A</b></li>',
    { items: 'li', title: '> b' },
    [{ title: 'A' }],
  ],
  [
    'a post takes nothing from its replies',
    '<div><p>one</p><div><i>Ann</i><p>two</p></div></div>',
    { items: 'div', author: 'i' },
    [{ author: null, text: 'one' }, { author: 'Ann' }],
  ],
  [
    'a card that is a link',
    '<a href="1"><h2>A</h2></a>',
    { items: 'a', title: 'a' },
    [{ title: 'A', link: `${AT}1`, content: null }],
  ],
  [
    'the main link is the headline’s',
    '<li><a href="/tag/sea" rel="tag">Sea and ships of all kinds</a><h2><a href="1?utm_medium=x">A</a></h2></li>',
    { items: 'li' },
    [{ title: 'A', link: `${AT}1` }],
  ],
  [
    'no link gives the page’s, and the head is not asked',
    '<meta name="author" content="Site"><li>one</li>',
    { items: 'li' },
    [{ link: AT, author: null }],
  ],
  [
    'one with no title and no text is left out',
    '<li><img src="x.png"></li><li>A</li>',
    { items: 'li' },
    [{ text: 'A' }],
  ],
  [
    '25/03 settles 04/03',
    '<li>A<i>04/03/2026</i><li>B<i>25/02/2026</i>',
    { items: 'li', published: 'i' },
    [{ published: '2026-03-04T00:00:00Z' }, {}],
  ],
])('messages: %s', (_, html, structure, expected) => {
  expect(values(html, structure)).toMatchObject(expected)
})

const HEAD =
  '<title>Ferry returns</title><meta name="author" content="Harbour desk"><main><p>The ferry is back in service.</p></main>'
const entry = { core: { author: 'From the entry' }, fields: {}, misses: [] }

test.each([
  ['is automatic with no rule', {}, undefined, { author: 'Harbour desk' }, []],
  [
    'is automatic from the head in spite of bounds',
    { begin: '<main', end: '</main>' },
    undefined,
    { author: 'Harbour desk' },
    [],
  ],
  ['is null where its rule missed', { author: '.gone' }, undefined, { author: null }, ['author']],
  ['is null where it is turned off', { author: false, title: false }, undefined, { author: null, title: null }, []],
  ['comes from the entry where its rule missed', { author: '.gone' }, entry, { author: 'From the entry' }, []],
  ['comes from the entry before it is automatic', {}, entry, { author: 'From the entry' }, []],
  ['comes from its rule before the entry', { author: 'title' }, entry, { author: 'Ferry returns' }, []],
  [
    'of title or content is automatic where its rule missed',
    { title: '.gone', content: '.gone' },
    undefined,
    { title: 'Ferry returns', text: 'The ferry is back in service.' },
    ['title', 'content'],
  ],
])('a value %s', (_, structure, given, expected, missed) => {
  const [reading] = read(HEAD, structure, given)
  expect(reading.values).toMatchObject(expected)
  expect(reading.misses.map((miss) => miss.field)).toEqual(missed)
})

test.each([
  [
    'a mask decodes entities as an attribute does',
    '<a href="/n?a=1&amp;b=2&copy=3">',
    { mask: 'href="(.*?)"' },
    ['https://news.example/n?a=1&b=2&copy=3'],
    [],
  ],
  [
    'a mask reads an address in a script',
    '<script>go("\\/n\\/1")</script>',
    { mask: 'go\\("(.*?)"' },
    ['https://news.example/n/1'],
    [],
  ],
  [
    'a greedy mask is dropped',
    '<a href="1">a</a><a href="2">b</a>',
    { mask: 'href="(.*)"' },
    [],
    ['the captured address holds ", < or >'],
  ],
  [
    'a mask reads a script’s escapes',
    '<script>go("\\u002Fn\\u002F1")</script>',
    { mask: 'go\\("(.*?)"' },
    ['https://news.example/n/1'],
    [],
  ],
  ['base', '<base href="/press/"><a href="1">a</a>', { css: 'a' }, ['https://news.example/press/1'], []],
  [
    'links tries the decoded address',
    '<a href="/%D0%BD%D0%BE%D0%B2/1">a</a><a href="/x/1">b</a>',
    { links: '/нов/\\d$' },
    ['https://news.example/%D0%BD%D0%BE%D0%B2/1'],
    [],
  ],
  [
    'links sees past tracking and fragments',
    '<a href="1?utm_source=x#top">a</a>',
    { links: '/\\d$' },
    [`${AT}1?utm_source=x`],
    [],
  ],
  [
    'css takes a card’s main link',
    '<li><a href="/by/ann">Ann Author</a><a href="1"><img></a><a href="1">Fire</a></li><li>Advert</li>',
    { css: 'li' },
    [`${AT}1`],
    ['no link in it'],
  ],
  ['css takes the link around a heading', '<a href="1"><h2>A</h2></a>', { css: 'h2' }, [`${AT}1`], []],
  [
    'only web addresses, each once',
    '<a href="file:///etc/hosts">a</a><a href="1">b</a><a href="1/#x">c</a>',
    { css: 'a' },
    [`${AT}1`],
    ['not a web address', 'a repeat'],
  ],
])('a step: %s', (_, html, step, urls, reasons) => {
  const { links, dropped } = followStep(contextFor(html), step, [])
  expect([links.map(({ url }) => url), dropped.map(({ reason }) => reason)]).toEqual([urls, reasons])
})

test.each([
  [
    'boxes',
    '<div><p><a href="/n/1">a</a></p><i>X</i></div><div><a href="/n/2">b</a></div><div><a href="/n/3">c</a><i>Z</i></div>',
  ],
  [
    'headings',
    '<h3><a href="/n/1">a</a></h3><i>X</i><h3><a href="/n/2">b</a></h3><h3><a href="/n/3">c</a></h3><i>Z</i>',
  ],
  ['terms', '<dt><i>X</i><dd><a href="/n/1">a</a><dt><dd><a href="/n/2">b</a><dt><i>Z</i><dd><a href="/n/3">c</a>'],
  [
    'boxes, one of them listed twice',
    '<li><a href="/n/3">c</a></li><li><a href="/n/1">a</a><i>X</i></li><li><a href="/n/2">b</a></li><li><a href="/n/3">c</a><i>Z</i></li>',
  ],
])('a mask’s entry is the link’s own part of a list of %s', (_, html) => {
  const { links } = followStep(contextFor(html), { mask: 'href="(/n/\\d)"', entry: { author: 'i' } }, [])
  expect(links.map(({ url, entry }) => `${url.at(-1)}${entry.core.author ?? ''}`).sort()).toEqual(['1X', '2', '3Z'])
})

test.each([
  ['a link', '<a class="n" href="?p=2#list">Next</a>', '.n', `${AT}?p=2`],
  ['the link in a box', '<li class="n"><a href="2">Next</a></li>', '.n', `${AT}2`],
  ['a link in the head', '<link rel="next" href="2">', '[rel=next]', `${AT}2`],
  ['a regular expression', '<a href="2?a=1&amp;b=2">Next', { regex: 'href="([^"]+)">Next' }, `${AT}2?a=1&b=2`],
  ['nothing where the button is off', '<span class="n">Next</span>', '.n', null],
])('next takes %s', (_, html, next, expected) => {
  expect(nextPage(contextFor(html), { next }, [])).toBe(expected)
})

test.each([
  ['a whole word in any case', { exclude: ['Реклама'] }, 'Это РЕКЛАМА.', true],
  ['a word with either apostrophe', { exclude: ["McDonald's"] }, 'At McDonald’s', true],
  ['a Korean word with its particle', { exclude: ['삼성'] }, '삼성이 발표했다', true],
  ['not part of a word', { exclude: ['ad'] }, 'A new road', false],
  ['a phrase across lines', { exclude: ['paid post'] }, 'A paid\npost', true],
  ['signs as they are', { exclude: ['c++'] }, 'On C++ today', true],
  ['a word of a script without spaces', { exclude: ['广告'] }, '这是广告内容', true],
  ['a regular expression', { exclude: [{ regex: '^ad\\d' }] }, 'AD1', true],
  ['one of its authors', { exclude: [{ author: 'bo chen' }] }, 'Bridge', true],
  ['not part of an author’s name', { exclude: [{ author: 'Ann Le' }] }, 'Bridge', false],
  ['not an author who is only written about', { exclude: [{ author: 'Cy Roe' }] }, 'Cy Roe', false],
  ['not a word of the byline', { exclude: ['Lee'] }, 'Bridge', false],
  ['what include does not name', { include: ['ferry'] }, 'Bridge', true],
  ['not what include names', { include: ['ferry', 'bridge'] }, 'Bridge', false],
])('a filter takes out %s', (_, filter, text, isOut) => {
  expect(filterReason(judge(filter, { title: null, text, author: 'By Ann Lee and Bo Chen' })) !== null).toBe(isOut)
})

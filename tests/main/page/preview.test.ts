import { expect, test } from 'vitest'
import { itemDocument, previewOf, rewriteCss } from '../../../src/main/page/preview'
import { pageOf } from './soup'

/** Writes the asset address of a file beside the page as `@file`. */
const short = (text: string) => text.replaceAll(`/asset/${encodeURIComponent('https://news.example/uk/')}`, '@')
const bodyOf = (source: string) =>
  short(previewOf(pageOf(`<body>${source}`), '/asset/'))
    .replace(/ data-fw="\d+"/g, '')
    .replace(/^.*<body>|<\/body><\/html>$/gs, '')

test.each([
  ['drops active elements', '<script>a</script><iframe src=a></iframe><object>a</object><meta><base><template>a', ''],
  ['drops handlers, names and false stamps', '<p onclick=a name=b data-fw-href=c a"b=d id=e>', '<p id="e"></p>'],
  ['disarms a link', '<a href=b ping=c target=d>', '<a href="#fw-inert" data-fw-href="https://news.example/uk/b"></a>'],
  ['gives a script link no address', '<a href="javascript:a">', '<a href="#fw-inert"></a>'],
  ['disarms a form', '<form action=a><input formaction=b autofocus>', '<form><input form=""/></form>'],
  ['drops hints', '<link rel=preconnect href=a><link rel=preload as=font href=b>', ''],
  [
    'keeps only the sheet of a link',
    '<link rel="stylesheet prefetch" href=a integrity=b>',
    '<link rel="stylesheet" href="@a"/>',
  ],
  [
    'switches on a deferred sheet',
    '<link rel=stylesheet href=a media=print onload=b>',
    '<link rel="stylesheet" href="@a"/>',
  ],
  ['proxies pictures', '<img src=a srcset="b,c 2x, d 3x">', '<img src="@a" srcset="@b%2Cc 2x, @d 3x"/>'],
  [
    'shows a lazy picture',
    '<img src=a srcset=a data-src=b.jpg>',
    '<img data-src="b.jpg" src="@b.jpg" style=";opacity:1;visibility:visible"/>',
  ],
  ['keeps a poster but no film', '<video src=a poster=b><source src=c>', '<video poster="@b"><source/></video>'],
  [
    'proxies backgrounds',
    '<table background=a style="background:url(b)">',
    '<table style="background:url(&quot;@b&quot;)" background="@a"></table>',
  ],
  [
    'keeps SVG still',
    '<svg><use xlink:href=a#b /><use href=#c /><set to=d /></svg>',
    '<svg><use href="@a#b"></use><use href="#c"></use></svg>',
  ],
  [
    'writes no tag in a style',
    '<style>a{content:"<b>"}@media(1px<width){}</style>',
    '<style>a{content:"\\3c b>"}@media(1px< width){}</style>',
  ],
  ['renames odd and raw elements', '<a"b>c</a"b><xmp><b></xmp>', '<span>c</span><pre>&lt;b&gt;</pre>'],
])('a preview %s', (_name, source, expected) => {
  expect(bodyOf(source)).toBe(expected)
})

test.each([
  [
    'xml',
    '<a><b>&amp;</b></a>',
    '<span data-fw="0">&lt;a&gt;<span data-fw="1">&lt;b&gt;&amp;amp;&lt;/b&gt;</span>&lt;/a&gt;</span>',
  ],
  ['json', '["<b>"', '<span data-fw="3">[&quot;&lt;b&gt;&quot;</span>'],
  ['text', '[1] <b>', '[1] &lt;b&gt;'],
])('%s shows as its source', (kind, source, expected) => {
  expect(previewOf(pageOf(source, kind), '/asset/')).toContain(expected)
})

test.each(['json', 'text', 'html'])('JSON that is sent as %s shows a value a line, with its place', (kind) => {
  expect(previewOf(pageOf('{"<i>":["\\u6e2f<b>",12]}\n', kind), '/asset/')).toContain(
    '<div data-fw-range="0,24">{<div data-fw-range="7,23"><b>&lt;i&gt;</b>: [' +
      '<div><span data-fw-range="8,19">&quot;港&lt;b&gt;&quot;</span></div>' +
      '<div><span data-fw-range="20,22">12</span></div>]</div>}</div>',
  )
})

test.each([
  ['<?xml version="1.0"?>\n<a><b/><b/></a>\n', true],
  ['<a>\n<b/>\n<b/>\n<b/>\n</a>', false],
])('XML is broken into lines only if it has none: %j', (source, isBroken) => {
  expect(previewOf(pageOf(source, 'xml'), '/asset/').includes('display:block')).toBe(isBroken)
})

test.each([
  ['url() in every spelling', `a{b:URL( a ),url('b'),url( "c" )}`, 'a{b:url("@a"),url("@b"),url( "@c" )}'],
  [
    'imports',
    '@import"a" supports(b:"c");@import url(d);e{f:"g"}',
    '@import"@a" supports(b:"c");@import url("@d");e{f:"g"}',
  ],
  ['image sets', 'a{b:image-set("a" type("image/png"),"b" 2x)}', 'a{b:image-set("@a" type("image/png"),"@b" 2x)}'],
  ['escapes', 'a{b:url(a\\)\\62 )}', 'a{b:url("@a)b")}'],
  ['a font with a fragment', 'a{src:url(a?#b) format("woff")}', 'a{src:url("@a%3F#b") format("woff")}'],
  ['other schemes, to nothing', 'a{b:url(file:///a)}', 'a{b:url("about:invalid")}'],
])('rewriteCss rewrites %s', (_name, css, expected) => {
  expect(short(rewriteCss(css, 'https://news.example/uk/site.css', '/asset/'))).toBe(expected)
})

test.each([
  ['data and fragments', `a{b:url("data:image/svg+xml,<a b='url(c)'/>");c:url(#d);e:url(data:a;b,c)}`],
  ['comments and strings', '/* url(a) */a{content:"url(b)"}'],
  ['namespaces', '@namespace url(http://www.w3.org/1999/xhtml);'],
  ['a flood of escapes', `a{b:"${'\\a'.repeat(5_000_000)}`],
  ['a flood of unclosed comments', '/* '.repeat(300_000)],
  ['a flood of unclosed addresses', `url(#${'url('.repeat(300_000)}`],
])('rewriteCss leaves %s alone', (_name, css) => {
  expect(rewriteCss(css, 'https://news.example/', '/asset/')).toBe(css)
})

test("an item's document keeps its language as text", () => {
  const { elements } = pageOf(itemDocument('<p>a', { dark: true, language: 'en"><b>' })).tree
  expect(elements.map(({ name }) => name)).toEqual(['html', 'head', 'style', 'body', 'p'])
  expect(elements[0].attribs.lang).toBe('en"><b>')
})

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { matcher } from '../../../src/main/page/select'
import { isStableName } from '../../../src/main/page/selectors'
import { viewsOf } from '../../../src/main/page/views'
import { pageOf, SEEDED, soup } from './soup'

const textOf = (source: string) => viewsOf(pageOf(source)).text.split('\n\nReferences')[0]

test('the text view numbers web links and lists them at the end', () => {
  const { text, links } = viewsOf(
    pageOf('<h1>News</h1><p>See <a href=tides> tides</a>, <a href="mailto:a@b">mail</a>.'),
  )
  expect(links).toEqual(['https://news.example/uk/tides'])
  expect(text).toBe('News\n\n   See [1]tides, mail.\n\nReferences\n\n   1. https://news.example/uk/tides')
})

test.each([
  ['wraps at 80 columns', 'tides '.repeat(14), [`   ${'tides '.repeat(13).trim()}`, '   tides']],
  ['wraps text that has no spaces', '港'.repeat(40), [`   ${'港'.repeat(38)}`, '   港港']],
  ['marks lists', '<ol start=9><li>a<ul><li>b</ul><li><p>c</ol>', ['    9. a', '         * b', '   10. c']],
  [
    'lines up a table',
    '<table><tr><th>Port<th>m<tr><td>港<td>4<tr><td><td>5</table>',
    ['   Port  m', '   港    4', '         5'],
  ],
  ['runs on a wide table', `<table><td>${'a'.repeat(74)}<td>bb<td>c</table>`, [`   ${'a'.repeat(74)} |`, '   bb | c']],
  ['reads a layout table as blocks', '<table><td><h2>a</h2>b<td>c</table>', ['a', '', '   b', '   c']],
  ['keeps preformatted text', '<pre>\na\n  b</pre>', ['   a', '     b']],
  ['numbers a link around blocks at its first words', '<a href=a>\n<h2>b</h2></a>', ['[1]b']],
  ['names a link by its picture or its label', '<a href=a><img alt=b></a><a href=c title=d></a>', ['   [1]b [2]d']],
  ['links to frames', '<frameset><frame src=a name=menu></frameset>', ['   [1]Frame: menu']],
  ['hides scripts and noscript', 'a<script>b</script><noscript><iframe/></noscript>c', ['   ac']],
])('the text view %s', (_name, source, lines) => {
  expect(textOf(source)).toBe(lines.join('\n'))
})

test('the text view of JSON is its source', () => {
  expect(viewsOf(pageOf('{"a":"<b>"}', 'json'))).toMatchObject({ text: '{"a":"<b>"}', links: [] })
})

test.each([
  ['headings', '<h2>a<br>b</h2>', { tag: 'h2', text: 'a b', range: [0, 15], nodes: [3] }],
  ['headings', `<h2>${'a'.repeat(900)}`, { text: `${'a'.repeat(199)}…` }],
  ['links', '<a name=x>a</a><a href=b><img alt=c></a>', { text: 'c', url: 'https://news.example/uk/b' }],
  ['emphasis', '<i class=icon></i><em>a</em>', { tag: 'em', text: 'a' }],
  ['images', '<img data-src=a.jpg alt=b>', { text: 'b', url: 'https://news.example/uk/a.jpg' }],
  ['meta', '<meta property=og:title content=a>', { text: 'a', detail: 'og:title' }],
  ['tables', '<table><tr><td>a<td>b<td>c<tr><td>d</table>', { text: 'a b c d', detail: '2 × 3' }],
])('lists %s', (list, source, expected) => {
  expect(viewsOf(pageOf(source)).tags[list]).toMatchObject([expected])
})

const teaser = (classes: string) => `<li class="${classes}"><div class=body><h2><a href=a>a</a></h2></div></li>`
test.each([
  ['a record and its heading', 'links', teaser('lead post-1 teaser') + teaser('post-2 teaser'), 'li.teaser h2 a'],
  ['a region by its id', 'links', '<div id=news><div><ul><li><a href=a>a</a>', '#news li a'],
  [
    'a landmark where names are generated',
    'links',
    '<nav class=css-1x2y><a class="sc-bdVaJa md:flex" href=a>',
    'nav a',
  ],
  ['a heading without its own id', 'headings', '<div class=story><h2 id=tides>a</h2>', 'div.story h2'],
  ['a table by its id', 'tables', '<main><table id=tides>', 'table#tides'],
  ['a parent whose tag would need an escape', 'emphasis', '<o:p class=note><b>a', '.note b'],
  ['a meta name with quotes', 'meta', "<meta name='a\"b\\'>", 'meta[name="a\\"b\\\\"]'],
])('a selector names %s', (_name, list, source, expected) => {
  expect(viewsOf(pageOf(source)).tags[list][0].selector).toBe(expected)
})

test.each([
  [true, 'teaser entry-title card__link storyBody PostList новости'],
  [false, 'post-12 css-abcdef kXyZab Card_title__aBcDe is-open nav-active text-lg mt-auto clearfix md:flex'],
])('isStableName is %s of %s', (expected, names) => {
  expect(names.split(' ').filter((name) => isStableName(name) !== expected)).toEqual([])
})

test('every selector matches its element, and every link has its number', () => {
  fc.assert(
    fc.property(soup, fc.constantFrom('html', 'xml'), (source, kind) => {
      const page = pageOf(source, kind)
      const { text, links, tags } = viewsOf(page)
      const entries = Object.values(tags).flat()
      expect(entries.filter(({ selector, nodes }) => !matcher(page, selector)(page.tree.elements[nodes[0]]))).toEqual(
        [],
      )
      expect(links.filter((_link, index) => !text.includes(`[${index + 1}]`))).toEqual([])
    }),
    SEEDED,
  )
})

test.each([
  ['emphasis', '<b>a '],
  ['tables', '<table><td>a'],
  ['links', '<ul><li class=teaser><a href=a>a</a>'],
])('copes with %s nested without end', (list, piece) => {
  expect(viewsOf(pageOf(piece.repeat(30_000))).tags[list]).toHaveLength(30_000)
})

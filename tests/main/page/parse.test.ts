import fc from 'fast-check'
import { expect, test } from 'vitest'
import type { PageNode, Parent } from '../../../src/main/page/nodes'
import { parseMarkup, parsePlainText } from '../../../src/main/page/parse'
import { LIMITS } from '../../../src/shared/limits'
import { SEEDED, soup } from './soup'

const outline = (nodes: PageNode[]): string =>
  nodes
    .map((node) =>
      node.type === 'tag' ? `${node.name}(${outline(node.children)})` : node.type === 'text' ? node.data : '#',
    )
    .join('')
const named = (source: string, name: string) => parseMarkup(source).elements.find((each) => each.name === name)
const depthOf = (node: Parent): number => (node.parent ? 1 + depthOf(node.parent) : 0)

test.each([
  ['an empty page', '', 'html(head()body())'],
  ['bare text', 'x', 'html(head()body(x))'],
  ['head content with no head', '<title>t</title><p>x', 'html(head(title(t))body(p(x)))'],
  ['head content after the head', '<head></head><link><body>', 'html(head(link())body())'],
  ['content after the body', '<body>a</body></html><p>b', 'html(head()body(ap(b)))'],
  ['a no-break space before the body', '&nbsp;<link>', 'html(head()body(\u00a0link()))'],
])('implies the frame of %s', (_name, source, expected) => {
  expect(outline(parseMarkup(source).root.children)).toBe(expected)
})

test.each([
  ['a block ends a paragraph', '<p>a<div>b</div>', 'p(a)div(b)'],
  ['a stray </p> is an empty paragraph', 'a</p>b', 'ap()b'],
  ['</br> is a line break', 'a</br>b', 'abr()b'],
  ['items end each other', '<ul><li>a<ul><li>b<li>c</ul><li>d</ul>', 'ul(li(aul(li(b)li(c)))li(d))'],
  ['</li> closes an open block', '<li><h2>a</li>b', 'li(h2(a))b'],
  ['terms end each other', '<dl><dt>a<dd>b<dt>c</dl>', 'dl(dt(a)dd(b)dt(c))'],
  ['any heading closes another', '<h1>a</h2>b<h2>c<h3>d', 'h1(a)bh2(c)h3(d)'],
  ['links do not nest', '<a>a<a>b', 'a(a)a(b)'],
  ['buttons do not nest', '<button>a<button>b', 'button(a)button(b)'],
  ['forms do not nest', '<form><form>a</form>b', 'form(a)b'],
  [
    'options and groups end each other',
    '<select><option>a<optgroup><option>b<optgroup>',
    'select(option(a)optgroup(option(b))optgroup())',
  ],
  ['tbody and tr are implied', '<table><td>a<td>b<tr><th>c</table>', 'table(tbody(tr(td(a)td(b))tr(th(c))))'],
  ['colgroup is implied', '<table><col><col><tr>', 'table(colgroup(col()col())tbody(tr()))'],
  ['a cell fences closing tags', '<div><table><td></div>a</table>b', 'div(table(tbody(tr(td(a))))b)'],
  ['a table ends a table that has no open cell', '<table><tr><table>', 'table(tbody(tr()))table()'],
  ['a form between rows is empty', '<table><form><tr><td>a', 'table(form()tbody(tr(td(a))))'],
  ['cells outside a table are ignored', '<tr><td><a>a</a></td></tr>', 'a(a)'],
  ['a table stays in a paragraph in quirks mode', '<p><table></table>', 'p(table())'],
  [
    'and under an old doctype',
    '<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN"><p><table>',
    'p(table())',
  ],
  ['but ends it in standards mode', '<!doctype html><p><table></table>', 'p()table()'],
  ['formatting waits for the block inside it', '<b><div>a</b>b</div>c', 'b(div(ab))c'],
  ['a span cannot close across a block', '<span><div>a</span></div>b', 'span(div(a)b)'],
  ['a slash closes nothing in HTML', '<div/>a', 'div(a)'],
  ['a slash closes in SVG', '<svg><path/><title/></svg>a', 'svg(path()title())a'],
  ['HTML ends an unclosed SVG', '<svg><g><p>a', 'svg(g())p(a)'],
  ['HTML lives in foreignObject', '<svg><foreignObject><p>a</p></foreignObject></svg>', 'svg(foreignobject(p(a)))'],
  ['image is img', '<image>a', 'img()a'],
  ['noscript is raw text', 'a<noscript><iframe/></NOSCRIPT ><p>b', 'anoscript(<iframe/>)p(b)'],
  ['a script is raw text', 'a<script>"<p>&amp;"</script>b', 'ascript("<p>&amp;")b'],
  ['a script may write a script', 'a<script><!--<script></script>--></script>b', 'ascript(<!--<script></script>-->)b'],
  ['a comment does not hide the end of a script', 'a<script><!--</script>b', 'ascript(<!--)b'],
  ['a textarea decodes entities but holds no tags', '<textarea><b>&amp;</textarea>', 'textarea(<b>&)'],
  ['CDATA in HTML is a comment to the next >', 'a<![CDATA[<p>b<i>c', 'a#bi(c)'],
  ['CDATA in SVG is text', '<svg><style><![CDATA[a>b]]></style></svg>c', 'svg(style(a>b))c'],
  ['a lone < is text', 'a < b &lt; c', 'a < b < c'],
  ['a cut-off opening tag is dropped', 'a<b /', 'a'],
  ['a cut-off closing tag leaves no text', '<b>a</b c', 'b(a)'],
])('%s', (_name, source, expected) => {
  expect(outline(named(source, 'body')?.children ?? [])).toBe(expected)
})

test.each([
  ['lower-cases names and keeps the first of two', '<A HREF=a href=b download>', 'a', { href: 'a', download: '' }],
  ['decodes entities as an attribute does', '<a href="?a&amp;b&copy=1">', 'a', { href: '?a&b&copy=1' }],
  ['merges a second body', '<body id=a><body id=b constructor=c>', 'body', { id: 'a', constructor: 'c' }],
  ['keeps those of the head', '<html><head lang=en>', 'head', { lang: 'en' }],
])('attributes: %s', (_name, source, name, expected) => {
  expect({ ...named(source, name)?.attribs }).toEqual(expected)
})

test.each([
  ['a closed element', 'a<p id=x>b</p >c', 'p', '<p id=x>b</p >', 'b'],
  ['an element that the next one ends', '<li>a<li>b', 'li', '<li>a', 'a'],
  ['an implied element', '<table><tr></tr></table>', 'tbody', '<tr></tr>', '<tr></tr>'],
  ['the head', '<html>\n<head><link></head>\n<body>', 'head', '<head><link></head>', '<link>'],
  ['an element after a noscript', '<noscript>a</noscript><b>c</b>', 'b', '<b>c</b>', 'c'],
])('keeps the offsets of %s', (_name, source, name, outer, inner) => {
  const element = named(source, name)
  expect(source.slice(element?.start, element?.end)).toBe(outer)
  expect(source.slice(element?.innerStart, element?.innerEnd)).toBe(inner)
})

test('XML keeps its case, its CDATA and its own nesting', () => {
  const source = '<?xml version="1.0"?><rss><link>a&amp;</link><pubDate/><p><p><![CDATA[<b>&amp;]]></p></p></rss>'
  expect(outline(parseMarkup(source, true).root.children)).toBe('rss(link(a&)pubDate()p(p(<b>&amp;)))')
})

test('plain text is one node', () => {
  expect(outline(parsePlainText('<b>&amp;').root.children)).toBe('html(head()body(plaintext(<b>&amp;)))')
})

test('what follows nesting past the limit is back in its place', () => {
  const source = `<div id=page>${'<div>'.repeat(2000)}${'</div>'.repeat(2000)}<p>`
  expect(named(source, 'p')?.parent).toMatchObject({ attribs: { id: 'page' } })
})

// Work that grew with the square of these sizes would not end within the test's time.
const MANY = 200_000
test.each([
  ['unclosed tags', '<div>'.repeat(MANY), MANY],
  ['unclosed tables', '<table><td>'.repeat(MANY / 4), MANY],
  ['stray closing tags under a deep tree', `<b><table><td>${'<i>'.repeat(500)}${'</b></h1>'.repeat(MANY)}`, 505],
  ['noscripts', '<noscript>a</noscript>'.repeat(MANY), MANY],
  ['scripts', '<script><!--</script>'.repeat(MANY), MANY],
  ['unclosed CDATA', '<![CDATA[>'.repeat(MANY), 0],
  ['lone brackets', '<'.repeat(MANY), 0],
  ['body tags', Array.from({ length: MANY }, (_, n) => `<body a${n}>`).join(''), 0],
])('copes with a flood of %s', (_name, source, count) => {
  const { elements } = parseMarkup(source)
  expect(elements.length - 3).toBe(count)
  expect(depthOf(elements[elements.length - 1])).toBeLessThanOrEqual(LIMITS.treeDepth)
})

function faultsOf(source: string, isXml: boolean): string[] {
  const { root, elements } = parseMarkup(source, isXml)
  const faults: string[] = []
  let count = 0
  function visit(parent: Parent, from: number, to: number, depth: number) {
    let at = from
    for (const [index, node] of parent.children.entries()) {
      const check = (holds: boolean, fault: string) => holds || faults.push(`${fault} at ${node.start}`)
      check(at <= node.start && node.start <= node.end && node.end <= to, 'out of order')
      check(node.parent === parent && node.prev === (parent.children[index - 1] ?? null), 'wrongly linked')
      check(node.next === (parent.children[index + 1] ?? null), 'wrongly linked')
      at = node.end
      const raw = source.slice(node.start, node.end)
      if (node.type === 'text') check(raw.includes('&') || raw === node.data, 'wrong text')
      if (node.type === 'comment') check(raw.startsWith('<') && raw.includes(node.data), 'wrong comment')
      if (node.type !== 'tag') continue
      const tag = source.slice(node.start, node.innerStart)
      const written = /^<\/?([^\s/>]+)/.exec(tag)?.[1].toLowerCase()
      check(!tag || written === node.name.toLowerCase() || written === 'image', 'wrong opening tag')
      check(
        node.start <= node.innerStart && node.innerStart <= node.innerEnd && node.innerEnd <= node.end,
        'inside out',
      )
      check(node.id === count && elements[count++] === node, 'wrong id')
      check(depth < LIMITS.treeDepth, 'too deep')
      visit(node, node.innerStart, node.innerEnd, depth + 1)
    }
  }
  visit(root, 0, source.length, 0)
  return count === elements.length ? faults : [...faults, 'lost elements']
}

test.each([
  ['HTML', '', false],
  ['XML', '', true],
  ['HTML at the depth limit', '<div>'.repeat(LIMITS.treeDepth - 5), false],
])('offsets nest, are in order and match the source in any %s', (_name, opening, isXml) => {
  fc.assert(
    fc.property(soup, (source) => void expect(faultsOf(opening + source, isXml)).toEqual([])),
    { ...SEEDED, numRuns: opening ? 300 : SEEDED.numRuns },
  )
})

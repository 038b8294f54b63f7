import fc from 'fast-check'
import { expect, test } from 'vitest'
import { cut, elementsIn, piecesOf, placeOf, spanOf } from '../../../src/main/page/span'
import { lineOf } from '../../../src/main/page/text'
import { pageOf, SEEDED, soup } from './soup'

/** The cut between « and ». */
function marked(source: string) {
  const page = pageOf(source.replace(/[«»]/g, ''))
  return { page, span: cut(page, source.indexOf('«'), source.indexOf('»') - 1) }
}

test.each([
  ['whole elements', '<div>«<p>a</p><p><b>b</b></p>»</div>', 'a b', 'p p b', 'div'],
  ['some of the children', '<div>«<p>a</p>»<p>b</p></div>', 'a', 'p', 'p'],
  ['part of a text', '<p>By «Ann &amp; Bo», today</p>', 'Ann & Bo', '', 'p'],
  ['from inside a tag', '<p« class=x>a <i>b</i>»</p>', 'a b', 'i', 'p'],
  ['to inside a tag', '<p>«a <i cla»ss=x>b</i></p>', 'a', '', 'p'],
  ['across two elements', '<div><p>a«b</p><p>c»d</p></div>', 'b c', 'p', 'div'],
  ['an attribute', '<a title="«a &amp; b»">c</a>', 'a & b', '', 'a'],
  ['inside a script', '<script>x("«<b>&amp;»")</script>', '<b>&amp;', '', 'script'],
  ['inside a comment', '<p><!-- «<b>» --></p>', '<b>', '', 'p'],
])('a cut: %s', (_name, source, text, elements, shownBy) => {
  const { page, span } = marked(source)
  expect({
    text: lineOf(page, span),
    elements: elementsIn(page, span)
      .map(({ name }) => name)
      .join(' '),
    shownBy: placeOf(page, span)
      .nodes.map((id) => page.tree.elements[id].name)
      .join(' '),
  }).toEqual({ text, elements, shownBy })
})

test("an element's span holds exactly its descendants, and is shown by the element", () => {
  const descendants = (node) =>
    (node.children ?? []).flatMap((child) => (child.type === 'tag' ? [child.id, ...descendants(child)] : []))
  fc.assert(
    fc.property(soup, (source) => {
      const page = pageOf(source)
      // An implied head or body with nothing in it has no place in the source.
      const isWritten = (id: number) => page.tree.elements[id].end > page.tree.elements[id].start
      for (const element of page.tree.elements) {
        expect(
          elementsIn(page, spanOf(element))
            .map(({ id }) => id)
            .filter(isWritten),
        ).toEqual(descendants(element).filter(isWritten))
        expect(placeOf(page, spanOf(element)).nodes).toEqual([element.id])
      }
    }),
    { ...SEEDED, numRuns: 500 },
  )
})

test('any cut gives only elements that touch it', () => {
  const elementsOf = (pieces) =>
    pieces.flatMap((piece) => (piece.element ? [piece.element, ...elementsOf(piece.children)] : []))
  fc.assert(
    fc.property(soup, fc.nat(), fc.nat(), (source, a, b) => {
      const page = pageOf(source)
      const [start, end] = [a, b].map((n) => n % (source.length + 1)).sort((x, y) => x - y)
      const span = cut(page, start, end)
      const found = [...elementsIn(page, span), ...elementsOf(piecesOf(page, span))]
      expect(found.filter((element) => element.end < start || element.start > end).map(({ name }) => name)).toEqual([])
    }),
    SEEDED,
  )
})

import type { Place } from '../../../shared/api'

/** Finds each text, in order, among an element's own text nodes. */
function rangesOf(parent: Element | undefined, texts: string[]): Range[] {
  // The browser has made all line endings alike.
  const wanted = texts.map((text) => text.replace(/\r\n?/g, '\n'))
  const ranges: Range[] = []
  for (const node of parent?.childNodes ?? []) {
    const text = wanted[ranges.length]
    const start = text && node.nodeType === Node.TEXT_NODE ? (node.nodeValue ?? '').indexOf(text) : -1
    if (!text || start < 0) continue
    const range = new Range()
    range.setStart(node, start)
    range.setEnd(node, start + text.length)
    ranges.push(range)
  }
  return ranges
}

/** Finds places on the rendered page: their elements, and the text between those. */
export function placeFinder(page: Document): (place: Place) => { elements: Element[]; ranges: Range[] } {
  const byNumber = new Map(
    [...page.querySelectorAll('[data-fw]')].map((node) => [Number(node.getAttribute('data-fw')), node]),
  )
  // JSON has no elements to number.
  const byRange = new Map(
    [...page.querySelectorAll('[data-fw-range]')].map((node) => [node.getAttribute('data-fw-range'), [node]]),
  )
  return ({ range, nodes, looseText }) => ({
    elements: byRange.get(range.join()) ?? nodes.flatMap((number) => byNumber.get(number) ?? []),
    ranges: looseText ? rangesOf(byNumber.get(looseText.parent), looseText.texts) : [],
  })
}

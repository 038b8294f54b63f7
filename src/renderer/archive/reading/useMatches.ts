import { useEffect, useMemo } from 'react'
import type { Marked } from '../../../shared/archive'
import { adoptStyle } from '../../common/adoptStyle'
import { useStateOf } from '../../common/state'
import { alignMarks } from './align-marks'

const STYLE = `
  ::highlight(match) { background: light-dark(#ffe58a, #f5b80048); }
  ::highlight(current-match) { color: #1d2129; background: #ffb84d; }`

function rangesOf(page: Document, marked: Marked): Range[] {
  const walker = page.createTreeWalker(page.body, NodeFilter.SHOW_TEXT)
  const nodes: Node[] = []
  while (walker.nextNode()) nodes.push(walker.currentNode)
  const texts = nodes.map((node) => node.nodeValue ?? '')
  return alignMarks(marked, texts).map(([[first, start], [last, end]]) => {
    const range = page.createRange()
    range.setStart(nodes[first] ?? page.body, start)
    range.setEnd(nodes[last] ?? page.body, end)
    return range
  })
}

function reveal(frame: Window, range: Range): void {
  const { top, bottom } = range.getBoundingClientRect()
  if (top < 0 || bottom > frame.innerHeight) frame.scrollBy(0, top - frame.innerHeight / 3)
}

/** Highlights the matches in the content's frame, whose markup stays as it is, and goes from one to the next. */
export function useMatches(page: Document | null, text: string | null, marks: Marked['marks']) {
  const ranges = useMemo(() => (page && text ? rangesOf(page, { text, marks }) : []), [page, text, marks])
  const [current, setCurrent] = useStateOf<number>(ranges, 0)

  useEffect(() => {
    const [frame, range] = [page?.defaultView, ranges[current]]
    if (!page || !frame || !range) return
    const dropStyle = adoptStyle(page, STYLE)
    const all = new Highlight()
    for (const each of ranges) all.add(each)
    const { highlights } = frame.CSS
    highlights.set('match', all).set('current-match', new Highlight(range))
    const show = () => reveal(frame, range)
    show()
    // Pictures that arrive later move the text, but a reader who has begun to scroll is left alone.
    const scrolled = frame.scrollY
    const showAgain = () => frame.scrollY === scrolled && show()
    frame.addEventListener('load', showAgain)
    return () => {
      frame.removeEventListener('load', showAgain)
      highlights.clear()
      dropStyle()
    }
  }, [page, ranges, current])

  const count = ranges.length
  return { count, current, step: (by: 1 | -1) => count > 0 && setCurrent((current + by + count) % count) }
}

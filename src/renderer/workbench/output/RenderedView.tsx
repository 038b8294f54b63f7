import { useEffect, useState } from 'react'
import type { Place } from '../../../shared/api'
import { SandboxFrame } from '../../common/SandboxFrame'

const MARK = 'data-fw-match'

// The frame holds another's styles, so ours must win over all of them.
const MARK_STYLE = `
  [${MARK}] {
    outline: 2px solid #f0a830 !important;
    outline-offset: -1px !important;
    box-shadow: inset 0 0 0 100vmax #ffd43b30 !important;
    scroll-margin: 48px !important;
  }
  [${MARK}="current"] { outline-color: #e8590c !important; }
  ::highlight(${MARK}) { background: #ffd43b80; }
  [data-fw-href] { cursor: pointer; }`

function addMarkStyle({ adoptedStyleSheets, defaultView }: Document): void {
  if (!defaultView) return
  const sheet = new defaultView.CSSStyleSheet()
  sheet.replaceSync(MARK_STYLE)
  adoptedStyleSheets.push(sheet)
}

/** Finds each text, in order, among an element's own text nodes. */
function rangesOf(parent: Element | undefined, texts: string[]): StaticRange[] {
  // The browser has made all line endings alike.
  const wanted = texts.map((text) => text.replace(/\r\n?/g, '\n'))
  const ranges: StaticRange[] = []
  for (const node of parent?.childNodes ?? []) {
    const text = wanted[ranges.length]
    const startOffset = text && node.nodeType === Node.TEXT_NODE ? (node.nodeValue ?? '').indexOf(text) : -1
    if (!text || startOffset < 0) continue
    ranges.push(
      new StaticRange({ startContainer: node, startOffset, endContainer: node, endOffset: startOffset + text.length }),
    )
  }
  return ranges
}

function scrollTo(element: Element): void {
  const { top, height } = element.getBoundingClientRect()
  const frameHeight = element.ownerDocument.defaultView?.innerHeight ?? 0
  if (top >= 0 && top + Math.min(height, frameHeight / 2) <= frameHeight) return
  element.scrollIntoView({ block: height > frameHeight / 2 ? 'start' : 'center', behavior: 'instant' })
}

interface Props {
  previewPath: string
  places: Place[] | undefined
  current: number
  onOpen: (url: string) => void
}

export function RenderedView({ previewPath, places, current, onOpen }: Props) {
  const [page, setPage] = useState<Document>()

  useEffect(() => {
    if (!page || !places) return
    const byNumber = new Map(
      [...page.querySelectorAll('[data-fw]')].map((node) => [Number(node.getAttribute('data-fw')), node]),
    )
    const elementsOf = (place?: Place) => place?.nodes.flatMap((number) => byNumber.get(number) ?? []) ?? []
    const marked = places.flatMap(elementsOf)
    const currentOnes = elementsOf(places[current])
    for (const element of marked) element.setAttribute(MARK, '')
    for (const element of currentOnes) element.setAttribute(MARK, 'current')
    const loose = places.flatMap(({ looseText }) =>
      looseText ? rangesOf(byNumber.get(looseText.parent), looseText.texts) : [],
    )
    page.defaultView?.CSS.highlights.set(MARK, new Highlight(...loose))

    const reveal = () => {
      const visible = currentOnes.find((element) => element.checkVisibility())
      if (visible) scrollTo(visible)
    }
    reveal()
    // Styles and pictures that arrive later move things.
    page.defaultView?.addEventListener('load', reveal)
    return () => {
      page.defaultView?.removeEventListener('load', reveal)
      page.defaultView?.CSS.highlights.clear()
      for (const element of marked) element.removeAttribute(MARK)
    }
  }, [page, places, current])

  return (
    <SandboxFrame
      title="Rendered page"
      className="rendered"
      previewPath={previewPath}
      onOpen={onOpen}
      onDocument={(document) => {
        addMarkStyle(document)
        setPage(document)
      }}
    />
  )
}

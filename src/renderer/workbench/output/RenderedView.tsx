import { type ReactNode, useEffect } from 'react'
import type { Place } from '../../../shared/api'
import { adoptStyle } from '../../common/adoptStyle'
import { SandboxFrame } from '../../common/SandboxFrame'
import { useStateOf } from '../../common/state'
import { placeFinder } from './places'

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
  /** Absent where the overlay takes every click. */
  onOpen?: (url: string) => void
  onDocument?: (page: Document) => void
  overlay?: (page: Document) => ReactNode
}

export function RenderedView({ previewPath, places, current, onOpen, onDocument, overlay }: Props) {
  const [page, setPage] = useStateOf<Document | null>(previewPath, null)

  useEffect(() => {
    if (!page || !places) return
    const found = places.map(placeFinder(page))
    const marked = found.flatMap(({ elements }) => elements)
    const currentOnes = found[current]?.elements ?? []
    for (const element of marked) element.setAttribute(MARK, '')
    for (const element of currentOnes) element.setAttribute(MARK, 'current')
    page.defaultView?.CSS.highlights.set(MARK, new Highlight(...found.flatMap(({ ranges }) => ranges)))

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
    <div className="rendered-box">
      <SandboxFrame
        title="Rendered page"
        className="rendered"
        previewPath={previewPath}
        onOpen={(url) => onOpen?.(url)}
        onDocument={(document) => {
          adoptStyle(document, MARK_STYLE)
          setPage(document)
          onDocument?.(document)
        }}
      />
      {page && overlay?.(page)}
    </div>
  )
}

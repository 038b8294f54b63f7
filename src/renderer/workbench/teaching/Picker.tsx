import { useEffect, useEffectEvent, useMemo, useState } from 'react'
import { adoptStyle } from '../../common/adoptStyle'
import { handleKeys } from '../../common/shortcuts'
import { isSameAim } from './aims'
import { anchorOf, DIRECTION_KEYS, elementAt, hide, linkAt, neighbourOf, numberOf, selectedOn } from './elements'
import { Outlines } from './Outlines'
import { useSelectors } from './queries'
import type { Marking } from './useMarking'
import type { Pick, Picking } from './usePick'

const PICKING_STYLE = `
  * {
    cursor: crosshair !important;
    pointer-events: auto !important;
    user-select: text !important;
    -webkit-user-drag: none !important;
  }`

/** The outlined element, and the one under the pointer that the keys began at. */
interface Hover {
  element: Element
  origin: Element
}

interface Props {
  page: Document
  pageKey: string
  marking: Marking
  picking: Picking
}

/**
 * Lies over the rendered page and draws on it. The pointer passes through, so that the page scrolls and its text can
 * be selected, but none of its links or controls hear of a click.
 */
export function Picker({ page, pageKey, marking, picking }: Props) {
  const selectors = useSelectors(pageKey)
  const [hover, setHover] = useState<Hover | null>(null)
  const { pick } = picking
  // While a question is open, its choices are numbered, and the rule's own guess is only one of them.
  const asked = marking.choices.length > 0 ? marking.errand?.aim : undefined
  const labels = useMemo(
    () => marking.labels.filter(({ aim }) => !asked || !isSameAim(aim, asked)),
    [marking.labels, asked],
  )

  function hoverAt(x: number, y: number) {
    const element = elementAt(page, x, y)
    setHover((last) => (element && last?.origin === element ? last : element && { element, origin: element }))
  }

  function pickOf({ element, origin }: Hover, pointer?: { x: number; y: number }): Pick {
    const box = origin.getBoundingClientRect()
    const link = linkAt(page, pointer?.x ?? box.x + box.width / 2, pointer?.y ?? box.y + box.height / 2)
    const cover = link && !link.contains(origin) && !origin.contains(link) ? { node: numberOf(link) } : undefined
    const anchor = anchorOf(page, element.getBoundingClientRect(), pointer)
    return { element, origin, cover, anchor, at: { node: numberOf(element) } }
  }

  const onPointerUp = useEffectEvent(({ button, shiftKey, clientX: x, clientY: y }: PointerEvent) => {
    const { clientWidth = 0, clientHeight = 0 } = page.scrollingElement ?? {}
    const isOnScrollbar = x >= clientWidth || y >= clientHeight
    if (button !== 0 || isOnScrollbar) return
    const selected = selectedOn(page)
    if (selected) {
      const at = { value: selected.value, node: selected.element ? numberOf(selected.element) : undefined }
      return picking.open({ at, anchor: anchorOf(page, selected.box, { x, y }) })
    }
    const origin = elementAt(page, x, y)
    if (!origin) return
    // The keys may have moved the outline since the pointer came to rest.
    const target = hover?.origin === origin ? hover : { element: origin, origin }
    const take = (shiftKey && picking.toggle) || picking.open
    take(pickOf(target, { x, y }))
  })

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const moves = Object.entries(DIRECTION_KEYS).map(([key, direction]) => {
      function move() {
        const { innerWidth = 0, innerHeight = 0 } = page.defaultView ?? {}
        if (!hover) return hoverAt(innerWidth / 2, innerHeight / 2)
        const element = neighbourOf(hover.element, direction, hover.origin)
        if (!element) return
        setHover({ ...hover, element })
        if (direction !== 'parent') element.scrollIntoView({ block: 'nearest', behavior: 'instant' })
      }
      return [key, move]
    })
    function hideHovered() {
      if (hover) hide(hover.element)
      setHover(null)
    }
    handleKeys(event, {
      ...Object.fromEntries(moves),
      Enter: () => hover && picking.open(pickOf(hover)),
      H: hideHovered,
    })
  })
  const onPointerMove = useEffectEvent(({ clientX, clientY }: PointerEvent) => hoverAt(clientX, clientY))

  useEffect(() => {
    const listening = new AbortController()
    const options = { signal: listening.signal, capture: true }
    const swallow = (event: Event) => {
      event.preventDefault()
      event.stopPropagation()
    }
    const onMouseDown = (event: MouseEvent) => {
      // Else a press inside the last selection would keep it, and one with Shift extend it.
      page.getSelection()?.removeAllRanges()
      if (event.shiftKey || (event.target as Element).closest('select, input, textarea')) event.preventDefault()
    }
    page.addEventListener('pointermove', (event) => onPointerMove(event), options)
    page.addEventListener('pointerup', (event) => onPointerUp(event), options)
    page.addEventListener('keydown', (event) => onKeyDown(event), options)
    page.addEventListener('mousedown', onMouseDown, options)
    page.addEventListener('click', swallow, options)
    page.addEventListener('dragstart', swallow, options)
    page.documentElement.addEventListener('pointerleave', () => setHover(null), { signal: listening.signal })
    const dropStyle = adoptStyle(page, PICKING_STYLE)
    return () => {
      listening.abort()
      dropStyle()
    }
  }, [page])

  const picked = pick?.element
  useEffect(() => {
    if (picked && !picked.contains(pick?.origin ?? null))
      picked.scrollIntoView({ block: 'nearest', behavior: 'instant' })
  }, [picked, pick?.origin])

  const element = pick ? picked : hover?.element
  const outlined = element && { element, selector: selectors?.[numberOf(element)] ?? element.localName }
  return <Outlines page={page} labels={labels} choices={marking.choices} outlined={outlined} />
}

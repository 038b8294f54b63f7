import { useForceUpdate } from '@mantine/hooks'
import { useEffect, useMemo } from 'react'
import type { Place } from '../../../shared/api'
import { placeFinder } from '../output/places'
import { aimName } from './aims'
import { contentRange, hasTextAt, selectorEnd } from './elements'
import type { Label } from './labels'
import './outlines.css'

const TAG_HEIGHT_PX = 18
const TAG_WIDTH_PX = 60
const TAG_PROBES_PX = [12, 30, 48]
const TAG_CHARACTERS = 60

interface Shape {
  key: string
  kind: Label['aim']['kind'] | 'choice'
  name: string
  parts: (Element | Range)[]
}

function boxAround(parts: Shape['parts']): DOMRect | null {
  const boxes = parts.map((part) => part.getBoundingClientRect()).filter(({ width, height }) => width > 0 && height > 0)
  if (boxes.length === 0) return null
  const [left, top] = [Math.min(...boxes.map((box) => box.left)), Math.min(...boxes.map((box) => box.top))]
  const [right, bottom] = [Math.max(...boxes.map((box) => box.right)), Math.max(...boxes.map((box) => box.bottom))]
  return new DOMRect(left, top, right - left, bottom - top)
}

function shapesOf(page: Document, labels: Label[], choices: Props['choices']): Shape[] {
  const find = placeFinder(page)
  function shape(kind: Shape['kind'], name: string, place: Place, key: string): Shape {
    const { elements, ranges } = find(place)
    const isTight = (element: Element) => kind !== 'records' && kind !== 'links' && !!element.textContent?.trim()
    return {
      key,
      kind,
      name,
      parts: [...elements.map((each) => (isTight(each) ? contentRange(each) : each)), ...ranges],
    }
  }
  return [
    ...labels.flatMap(({ aim, places }, label) => {
      const name = aim.kind === 'value' ? (aim.field.at(-1) ?? '') : aimName(aim)
      return places.map((place, at) => shape(aim.kind, name, place, `${label} ${at}`))
    }),
    ...choices.flatMap((place, at) => (place ? shape('choice', String(at + 1), place, `choice ${at}`) : [])),
  ]
}

interface Props {
  page: Document
  labels: Label[]
  choices: (Place | undefined)[]
  outlined: { element: Element; selector: string } | undefined
}

/** Boxes and names over the page, drawn in this window so that the page's styles cannot touch them. */
export function Outlines({ page, labels, choices, outlined }: Props) {
  const shapes = useMemo(() => shapesOf(page, labels, choices), [page, labels, choices])
  const redraw = useForceUpdate()
  useEffect(() => {
    const listening = new AbortController()
    // Pictures and styles that arrive later move things too.
    for (const type of ['scroll', 'load'])
      page.addEventListener(type, redraw, { capture: true, signal: listening.signal })
    page.defaultView?.addEventListener('resize', redraw, { signal: listening.signal })
    return () => listening.abort()
  }, [page, redraw])

  const { innerWidth = 0, innerHeight = 0 } = page.defaultView ?? {}
  function draw(key: string, kind: string, name: string, box: DOMRect | null) {
    if (!box || box.bottom < 0 || box.top > innerHeight) return null
    const { left, top, width, height } = box
    const isCutOff = top < TAG_HEIGHT_PX
    // A name goes after its value where that hides no words, and else above it.
    const isFree = (offset: number) => !hasTextAt(page, box.right + offset, top + TAG_HEIGHT_PX / 2)
    const fitsAfter = height < 2.5 * TAG_HEIGHT_PX && box.right < innerWidth - 90 && TAG_PROBES_PX.every(isFree)
    const tagAt = kind !== 'pointer' && kind !== 'records' && fitsAfter ? 'end' : 'top'
    // Above, it takes the far corner if words, such as a headline's section, stand over the near one alone.
    const hidesWords = (x: number) =>
      TAG_PROBES_PX.some((offset) => [5, 13].some((up) => hasTextAt(page, x + offset, top - up)))
    const dodges = () =>
      kind !== 'pointer' && tagAt === 'top' && hidesWords(left) && !hidesWords(box.right - TAG_WIDTH_PX)
    return (
      <div key={key} className="outline" data-kind={kind} style={{ left, top, width, height }}>
        <bdi
          data-at={tagAt === 'top' && isCutOff ? 'inside' : tagAt}
          data-is-far={left > innerWidth * 0.7 || dodges()}
          style={{ marginTop: tagAt === 'top' ? Math.min(Math.max(0, -top), height - TAG_HEIGHT_PX) : 0 }}
        >
          {name}
        </bdi>
      </div>
    )
  }

  return (
    <div className="outlines" aria-hidden>
      {shapes.map(({ key, kind, name, parts }) => draw(key, kind, name, boxAround(parts)))}
      {outlined &&
        draw(
          'pointer',
          'pointer',
          selectorEnd(outlined.selector, TAG_CHARACTERS),
          boxAround([outlined.element]) ?? boxAround([contentRange(outlined.element)]),
        )}
    </div>
  )
}

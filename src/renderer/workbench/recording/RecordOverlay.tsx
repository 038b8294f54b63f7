import { useEffect, useEffectEvent, useMemo, useState } from 'react'
import type { Place } from '../../../shared/api'
import type { Gesture, Recording } from '../../../shared/recording'
import { adoptStyle } from '../../common/adoptStyle'
import { focusPane } from '../paneFocus'
import { numberOf } from '../teaching/elements'
import type { Label } from '../teaching/labels'
import { Outlines } from '../teaching/Outlines'
import { controlAround, fillIn, isSelect, nextField, takesText } from './controls'
import { FieldMenu } from './FieldMenu'
import type { Recorder } from './useRecording'

/** What the next click on the page does. */
export type Tool = 'act' | 'wait' | 'extract' | 'mark'

const VERBS = { wait: 'wait for this', extract: 'extract this and its like', mark: 'only members see this' }
const NO_LABELS: Label[] = []

export const placeOf = (node: number): Place => ({ range: [0, 0], nodes: [node] })

function verbOf(tool: Tool, element: Element): string {
  if (tool !== 'act') return VERBS[tool]
  return takesText(element) ? 'type' : isSelect(element) ? 'select' : 'click'
}

interface Props {
  page: Document
  recording: Recording
  recorder: Recorder
  tool: Tool
  onGesture: (gesture: Gesture) => void
}

/** Lies over the rendered page, numbers the steps' elements, and turns clicks and keys into gestures. */
export function RecordOverlay({ page, recording, recorder, tool, onGesture }: Props) {
  const isLogin = recorder.owner === 'login'
  const [pointed, setPointed] = useState<Element | null>(null)
  const [field, setField] = useState<Element>()
  const numbered = useMemo(
    () => recording.nodes.map((node) => (node === null ? undefined : placeOf(node))),
    [recording],
  )
  useEffect(() => {
    fillIn(page, recording)
    const next = isLogin ? nextField(page, recording) : undefined
    next?.scrollIntoView({ block: 'center', behavior: 'instant' })
    setField(next)
  }, [page, recording, isLogin])
  useEffect(
    () => adoptStyle(page, `* { cursor: ${recorder.isReady ? 'pointer' : 'progress'} !important }`),
    [page, recorder.isReady],
  )

  function meantBy({ target }: Event): Element | null {
    // Nodes of the frame are not instances of this window's classes.
    const element = (target as Element).closest?.('body [data-fw]')
    return element && (tool === 'wait' || tool === 'extract' ? element : controlAround(element))
  }

  const point = useEffectEvent((event: Event) => setPointed(meantBy(event) ?? null))
  const choose = useEffectEvent((event: Event) => {
    event.preventDefault()
    event.stopPropagation()
    const element = meantBy(event)
    if (!element || !recorder.isReady) return
    const isField = tool === 'act' && (takesText(element) || isSelect(element))
    setField(isField ? element : undefined)
    if (!isField) onGesture({ do: tool === 'act' ? 'click' : tool, node: numberOf(element) })
  })

  useEffect(() => {
    const listening = new AbortController()
    const options = { signal: listening.signal, capture: true }
    const prevent = (event: Event) => event.preventDefault()
    page.addEventListener('pointerover', (event) => point(event), options)
    page.addEventListener('focusin', (event) => point(event), options)
    page.addEventListener('click', (event) => choose(event), options)
    page.addEventListener(
      'keydown',
      (event) => event.key === 'Enter' && !event.ctrlKey && !event.metaKey && choose(event),
      options,
    )
    // The page's own fields lead nowhere, so they take no text and open no list.
    page.addEventListener('beforeinput', (event) => choose(event), options)
    page.addEventListener(
      'mousedown',
      (event) => (event.target as Element).closest('select') && prevent(event),
      options,
    )
    page.addEventListener('dragstart', prevent, options)
    page.documentElement.addEventListener('pointerleave', () => setPointed(null), { signal: listening.signal })
    return () => listening.abort()
  }, [page])

  function close() {
    setField(undefined)
    focusPane('output')
  }

  const element = recorder.isReady && !field ? pointed : null
  return (
    <>
      <Outlines
        page={page}
        labels={NO_LABELS}
        choices={numbered}
        outlined={element ? { element, selector: verbOf(tool, element) } : undefined}
      />
      {field && (
        <FieldMenu
          key={numberOf(field)}
          {...{ field, isLogin }}
          onClose={close}
          onGesture={(gesture) => {
            close()
            onGesture(gesture)
          }}
        />
      )}
    </>
  )
}

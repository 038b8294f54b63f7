import { Button, Loader, Popover } from '@mantine/core'
import { IconArrowDown, IconArrowLeft, IconArrowRight, IconArrowUp } from '@tabler/icons-react'
import { type FormEvent, type KeyboardEvent, useEffect, useRef, useState } from 'react'
import { createPortal } from 'react-dom'
import { problemOf } from '../../../shared/problem'
import type { Aim, Pointer } from '../../../shared/teaching'
import { IconButton } from '../../common/IconButton'
import { Problems } from '../../common/Problems'
import { focusPane } from '../paneFocus'
import { DIRECTION_KEYS, hide, layerOf, numberOf, selectorEnd, textAround } from './elements'
import { MarkForm } from './MarkForm'
import { type Subject, usePointed } from './queries'
import type { Marking } from './useMarking'
import type { Pick, Picking } from './usePick'
import { AFTER_LABEL } from './ValueOptions'
import './menu.css'

const HEADER_CHARACTERS = 30
const MOVES = [
  { direction: 'parent', icon: IconArrowUp, label: 'Parent' },
  { direction: 'child', icon: IconArrowDown, label: 'Child' },
  { direction: 'previous', icon: IconArrowLeft, label: 'Previous sibling' },
  { direction: 'next', icon: IconArrowRight, label: 'Next sibling' },
] as const

interface Props {
  subject: Subject
  pick: Pick
  picking: Picking
  marking: Marking
}

function partOf(at: Pointer, attr: string, afterLabel: string | null | undefined): Pointer {
  if (!attr || !('node' in at) || 'value' in at) return at
  return attr === AFTER_LABEL ? { ...at, value: afterLabel ?? '' } : { ...at, attr }
}

/** In these, what stands before a colon is part of what is said. */
const isWording = (field: string[]) => ['title', 'summary', 'content'].includes(field.join())

/** Shows what was picked, and asks what it is. */
export function MarkMenu({ subject, pick, picking, marking }: Props) {
  const [taken, setTaken] = useState<{ of: Pointer; attr: string }>()
  const chosen = taken?.of === pick.at ? taken.attr : undefined
  const whole = usePointed(subject, pick.at)
  const afterLabel = whole.isPlaceholderData ? undefined : whole.data?.caption?.value
  const attr = chosen ?? (afterLabel ? AFTER_LABEL : '')
  const at = partOf(pick.at, attr, afterLabel)
  const { data: pointed, error, isPlaceholderData } = usePointed(subject, at)
  const linkAt = pick.cover ?? pick.at
  const link = usePointed(subject, linkAt)
  const [name, setName] = useState('')
  const isReady = !!pointed && !isPlaceholderData && !link.isPending && !link.isPlaceholderData

  // Enter may come before the server has said what was picked.
  const form = useRef<HTMLFormElement>(null)
  const [isEnterWaiting, setIsEnterWaiting] = useState(false)
  useEffect(() => {
    if (!isEnterWaiting || !isReady) return
    setIsEnterWaiting(false)
    form.current?.querySelector<HTMLElement>('[data-default="true"]')?.click()
  }, [isEnterWaiting, isReady])

  function close() {
    picking.close()
    focusPane('output')
  }

  function assign(aim: Aim, excludes?: boolean) {
    if (!isReady) return
    // One paragraph as the content would cut every text short, and still be found on every page.
    const isContent = aim.kind === 'value' && aim.field.join() === 'content' && !aim.all && !chosen
    const text = isContent && textAround(pick.element)
    if (text) marking.mark(aim, { node: numberOf(text) })
    else if (aim.kind === 'links' || aim.kind === 'next') marking.mark(aim, linkAt, link.data?.place, excludes)
    else if (aim.kind === 'value' && (chosen || !isWording(aim.field))) marking.mark(aim, at, pointed.place, excludes)
    else marking.mark(aim, pick.at, whole.data?.place, excludes)
    close()
  }

  function onKeyDown(event: KeyboardEvent) {
    const direction = DIRECTION_KEYS[event.key]
    const { target } = event
    const isInName = target instanceof HTMLInputElement && target.type === 'text'
    const movesCaret = isInName && name !== '' && (direction === 'previous' || direction === 'next')
    if (event.key === 'Escape') close()
    else if (event.key === 'Enter' && !event.ctrlKey && !event.metaKey && !(target instanceof HTMLButtonElement)) {
      if (event.nativeEvent.isComposing) return
      setIsEnterWaiting(true)
    } else if (direction && pick.element && !movesCaret && !(target instanceof HTMLSelectElement))
      picking.move(direction)
    else return
    event.preventDefault()
    event.stopPropagation()
  }

  const layer = layerOf(pick.element)
  const { x: left, y: top, height } = pick.anchor
  return createPortal(
    <Popover
      opened
      trapFocus
      width={390}
      position="bottom-start"
      offset={{ mainAxis: 6, crossAxis: -24 }}
      middlewares={{ flip: true, shift: { crossAxis: true, padding: 8 } }}
      transitionProps={{ duration: 0 }}
      shadow="lg"
      withRoles={false}
      closeOnEscape={false}
      onDismiss={picking.close}
    >
      <Popover.Target>
        <span style={{ position: 'fixed', left, top, width: 1, height }} />
      </Popover.Target>
      <Popover.Dropdown className="mark-menu" role="dialog" aria-label="Mark" onKeyDown={onKeyDown}>
        <form ref={form} aria-busy={!isReady && !error} onSubmit={(event: FormEvent) => event.preventDefault()}>
          <header>
            <code className="mono clip" title={pointed?.selector}>
              {selectorEnd(pointed?.selector ?? '', HEADER_CHARACTERS)}
            </code>
            <span className="muted grow">{pointed && pointed.likeCount > 1 && `${pointed.likeCount} alike`}</span>
            {!isReady && !error && <Loader size={12} color="gray" className="late" aria-label="Reading" />}
            {layer && (
              <button
                type="button"
                className="link"
                title="Take this layer off the page (H)"
                onClick={() => {
                  hide(layer)
                  close()
                }}
              >
                Hide
              </button>
            )}
            {pick.element &&
              MOVES.map(({ direction, icon, label }) => (
                <IconButton
                  key={direction}
                  {...{ icon, label }}
                  size={22}
                  tabIndex={-1}
                  disabled={!picking.canMove(direction)}
                  onMouseDown={(event) => event.preventDefault()}
                  onClick={() => picking.move(direction)}
                />
              ))}
          </header>
          {error ? (
            <>
              <Problems problems={[problemOf(error)]} />
              <Button variant="default" size="compact-xs" m={8} autoFocus onClick={close}>
                Close
              </Button>
            </>
          ) : (
            <MarkForm
              {...{ marking, attr, name }}
              whole={whole.data}
              part={pointed}
              linked={link.data?.link ? link.data : undefined}
              isElement={!!pick.element}
              onWiden={picking.widen}
              onName={setName}
              onAttr={(wanted) => setTaken({ of: pick.at, attr: wanted })}
              onAssign={assign}
            />
          )}
        </form>
      </Popover.Dropdown>
    </Popover>,
    document.body,
  )
}

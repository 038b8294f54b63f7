import { Checkbox } from '@mantine/core'
import type { ReactNode } from 'react'
import type { ValueType } from '../../../shared/source/types'
import type { Pointed } from '../../../shared/teaching'
import { formatPublished } from '../../common/format'
import { isCore, type ValueAim } from './aims'
import { isProse } from './guess'

const SHOWN_CHARACTERS = 40
/** Stands among the attributes' names, none of which can hold a space. */
export const AFTER_LABEL = 'after label'

/** It leaves the focus where it is, so that Enter still assigns after a click. */
export function Choice({ isChosen, children, onClick }: { isChosen: boolean; children: ReactNode; onClick(): void }) {
  return (
    <button
      type="button"
      className="choice"
      aria-pressed={isChosen}
      onMouseDown={(event) => event.preventDefault()}
      onClick={onClick}
    >
      {children}
    </button>
  )
}

interface Props {
  pointed: Pointed
  aim: ValueAim
  isElement: boolean
  attr: string
  onAttr: (attr: string) => void
  onChange: (change: Pick<ValueAim, 'type' | 'all'>) => void
}

/** Which part of the pick is the value, and how it is read. */
export function ValueOptions({ pointed, aim, isElement, attr, onAttr, onChange }: Props) {
  const { attributes, number, date, link, image, caption } = pointed
  const types: { type: ValueType; label: string; read?: string; isOffered: boolean }[] = [
    { type: 'text', label: 'Text', isOffered: true },
    { type: 'number', label: 'Number', read: String(number), isOffered: number !== null && !isProse(pointed) },
    {
      type: 'date',
      label: 'Date',
      read: formatPublished(date ?? '').slice(0, 10),
      isOffered: date !== null && !isProse(pointed),
    },
    { type: 'url', label: 'Address', isOffered: isElement && !!(link ?? image) },
    { type: 'html', label: 'HTML', isOffered: isElement && isProse(pointed) },
  ]
  const offered = types.filter(({ type, isOffered }) => isOffered || type === aim.type)
  return (
    <>
      <div>
        <span className="muted">Take</span>
        <select
          aria-label="Take"
          value={attr}
          disabled={!isElement || (attributes.length === 0 && !caption?.value)}
          onChange={(event) => onAttr(event.target.value)}
        >
          <option value="">the text</option>
          {caption?.value && <option value={AFTER_LABEL}>the text after “{caption.name}”</option>}
          {attributes.map(({ name, value }) => (
            <option key={name} value={name}>
              {name} = {value.slice(0, SHOWN_CHARACTERS)}
            </option>
          ))}
        </select>
        <Checkbox
          label="Every match"
          checked={!!aim.all}
          onChange={(event) => onChange({ all: event.target.checked })}
        />
      </div>
      {aim.field.join() === 'published' && date && (
        <div>
          <span className="muted">As</span>
          <span className="mono">{formatPublished(date)}</span>
        </div>
      )}
      {offered.length > 1 && !isCore(aim.field) && (
        <fieldset aria-label="Read as">
          <span className="muted">As</span>
          {offered.map(({ type, label, read, isOffered }) => (
            <Choice key={type} isChosen={type === (aim.type ?? 'text')} onClick={() => onChange({ type })}>
              {label} {isOffered && read && <span className="mono">{read}</span>}
            </Choice>
          ))}
        </fieldset>
      )}
    </>
  )
}

import { IconAlertTriangle, IconWand, IconX } from '@tabler/icons-react'
import type { FieldValue } from '../../../shared/item'
import type { Cell } from '../../../shared/teaching'
import { formatPublished } from '../../common/format'

const SHOWN_ENTRIES = 3
const SHOWN_CHARACTERS = 300
const MOMENT = /^\d{4}-\d\d-\d\dT\S+$/

const VERDICTS = {
  missing: { Glyph: IconX, tone: 'bad', label: 'missing', why: 'The rule finds nothing on this page.' },
  odd: { Glyph: IconAlertTriangle, tone: 'warn', label: 'odd', why: 'It is unlike the others.' },
  automatic: {
    Glyph: IconWand,
    tone: 'warn',
    label: 'automatic',
    why: 'The rule missed, and this was found without it.',
  },
}

export const isRecords = (value: FieldValue): boolean =>
  Array.isArray(value) ? value.some(isRecords) : typeof value === 'object' && value !== null

/** Lists and records as an outline, with the first few entries of each list. */
function Value({ value }: { value: FieldValue }) {
  if (value === null) return <span className="muted">—</span>
  if (typeof value !== 'object') {
    const text = String(value).slice(0, SHOWN_CHARACTERS)
    return (
      <bdi className="clip" title={text}>
        {MOMENT.test(text) ? formatPublished(text) : text}
      </bdi>
    )
  }
  if (Array.isArray(value)) {
    const present = value.filter((each) => each !== null)
    const notes = [
      present.length > SHOWN_ENTRIES && `and ${present.length - SHOWN_ENTRIES} more`,
      present.length < value.length && `none in ${value.length - present.length} of ${value.length}`,
    ].filter(Boolean)
    return (
      <ol>
        {[...present.slice(0, SHOWN_ENTRIES).entries()].map(([number, each]) => (
          <li key={number}>
            <Value value={each} />
          </li>
        ))}
        {notes.length > 0 && <li className="muted">{notes.join('; ')}</li>}
      </ol>
    )
  }
  return (
    <dl>
      {Object.entries(value).map(([name, inner]) => (
        <div key={name}>
          <dt className="mono muted">{name}</dt>
          <dd>
            <Value value={inner} />
          </dd>
        </div>
      ))}
    </dl>
  )
}

export function CellValue({ cell: { value, verdict, reason } }: { cell: Cell }) {
  const flag = verdict === 'fine' ? undefined : VERDICTS[verdict]
  return (
    <div className="cell-value">
      {flag && (
        <span className="pill" data-tone={flag.tone} title={reason ?? flag.why}>
          <flag.Glyph size={12} stroke={2.25} /> {flag.label}
        </span>
      )}
      {(value !== null || !flag) && <Value value={value} />}
    </div>
  )
}

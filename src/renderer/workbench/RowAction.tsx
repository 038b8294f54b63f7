import type { Icon } from '@tabler/icons-react'
import type { MouseEventHandler } from 'react'

interface Props {
  label: string
  icon: Icon
  onClick: MouseEventHandler | undefined
}

/** No tab stop, since its row has a key for it. */
export function RowAction({ label, icon: Glyph, onClick }: Props) {
  return (
    <button
      type="button"
      className="row-action"
      tabIndex={-1}
      aria-label={label}
      title={label}
      disabled={!onClick}
      onClick={onClick}
    >
      <Glyph size={15} stroke={1.75} />
    </button>
  )
}

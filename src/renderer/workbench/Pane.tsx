import type { ComponentProps, ReactNode } from 'react'
import type { PaneName } from './paneFocus'

interface Props extends ComponentProps<'section'> {
  name: PaneName
  label: string
  /** Stands in the header, after the label. */
  tools?: ReactNode
}

export function Pane({ name, label, tools, children, ...rest }: Props) {
  return (
    <section className="pane" data-pane={name} aria-label={label} tabIndex={-1} {...rest}>
      <header className="bar">
        <h2 className="caption">{label}</h2>
        {tools}
      </header>
      {children}
    </section>
  )
}

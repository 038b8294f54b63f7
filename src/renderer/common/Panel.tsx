import type { ComponentProps, ReactNode } from 'react'

export interface PanelProps extends ComponentProps<'section'> {
  name: string
  label: string
  /** Stands in the header, after the label. */
  tools?: ReactNode
}

export function Panel({ name, label, tools, children, ...rest }: PanelProps) {
  return (
    <section className={`pane ${name}`} aria-label={label} tabIndex={-1} {...rest}>
      <header className="bar">
        <h2 className="caption">{label}</h2>
        {tools}
      </header>
      {children}
    </section>
  )
}

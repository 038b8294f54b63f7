import type { ReactNode } from 'react'

interface Props {
  name: string
  label: string
  /** Stands in the header, after the label. */
  tools?: ReactNode
  children: ReactNode
}

export function Panel({ name, label, tools, children }: Props) {
  return (
    <section className={`pane ${name}`} aria-label={label} tabIndex={-1}>
      <header className="bar">
        <h2 className="caption">{label}</h2>
        {tools}
      </header>
      {children}
    </section>
  )
}

import type { ComponentProps, ReactNode } from 'react'

const PANES = ['sources', 'console', 'output', 'configurator'] as const
type PaneName = (typeof PANES)[number]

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

/** Puts the focus on the main thing in a pane. */
export function focusPane(name: PaneName): void {
  const pane = document.querySelector<HTMLElement>(`[data-pane="${name}"]`)
  const candidates = pane?.querySelectorAll<HTMLElement>('[data-pane-focus], .editor [aria-roledescription="editor"]')
  const target = [...(candidates ?? [])].find((element) => element.checkVisibility()) ?? pane
  target?.focus()
}

export function focusNextPane(step: 1 | -1): void {
  const index = PANES.findIndex((name) => document.activeElement?.closest(`[data-pane="${name}"]`))
  focusPane(PANES.at(index < 0 ? 0 : (index + step) % PANES.length) ?? 'sources')
}

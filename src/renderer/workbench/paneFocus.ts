import { useWindowEvent } from '@mantine/hooks'
import { useEffect, useRef } from 'react'
import { useShortcuts } from '../common/shortcuts'

const PANES = ['sources', 'console', 'output', 'configurator'] as const
export type PaneName = (typeof PANES)[number]

const selectorOf = (name: PaneName) => `[data-pane="${name}"]`
const focusedPane = () => PANES.find((name) => document.activeElement?.closest(selectorOf(name)))

/** Puts the focus on the main thing in a pane. */
export function focusPane(name: PaneName): void {
  const pane = document.querySelector<HTMLElement>(selectorOf(name))
  const candidates = pane?.querySelectorAll<HTMLElement>('[data-pane-focus], .editor [aria-roledescription="editor"]')
  const target = candidates?.[0] ?? pane
  target?.focus()
}

function focusNextPane(step: 1 | -1): void {
  const current = focusedPane()
  focusPane((current && PANES.at((PANES.indexOf(current) + step) % PANES.length)) ?? 'sources')
}

/** Binds the keys that go between panes, and keeps the focus in its pane when the thing that had it is taken away. */
export function usePaneFocus(): void {
  useShortcuts({
    focusSources: () => focusPane('sources'),
    focusConsole: () => focusPane('console'),
    focusOutput: () => focusPane('output'),
    focusConfigurator: () => focusPane('configurator'),
    nextPane: () => focusNextPane(1),
    previousPane: () => focusNextPane(-1),
  })

  const last = useRef<{ pane: PaneName; element: Element }>(null)
  const isWaitingForContent = useRef(false)
  useWindowEvent('focusin', () => {
    const [pane, element] = [focusedPane(), document.activeElement]
    last.current = pane && element ? { pane, element } : null
    isWaitingForContent.current = false
  })
  useEffect(() => {
    if (!last.current) return
    const { pane, element } = last.current
    const wasRemoved = !element.isConnected && document.activeElement === document.body
    if (!wasRemoved && !(isWaitingForContent.current && document.activeElement === element)) return
    focusPane(pane)
    isWaitingForContent.current = document.activeElement?.matches(selectorOf(pane)) ?? false
  })
}

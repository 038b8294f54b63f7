import { useState } from 'react'
import { useShortcuts } from '../common/shortcuts'
import { useLastKnown } from '../common/state'
import { isFeedView, type View } from './views'

/** What the output pane shows. */
export function useView(sourceId: string | undefined) {
  const [chosen, setChosen] = useState<{ view: View; sourceId?: string }>({ view: 'rendered' })
  const pageView = useLastKnown(isFeedView(chosen.view) ? undefined : chosen.view) ?? 'rendered'
  // What Browse found belongs to one source.
  if (chosen.view === 'browse' && chosen.sourceId !== sourceId) setChosen({ view: pageView })
  const setView = (view: View) => setChosen({ view, sourceId })

  useShortcuts({
    showRaw: () => setView('raw'),
    showText: () => setView('text'),
    showRendered: () => setView('rendered'),
    showGrid: () => setView('grid'),
    showBrowse: () => setView('browse'),
  })
  return { view: chosen.view, setView, showPage: () => setView(pageView) }
}

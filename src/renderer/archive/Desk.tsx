import { useForceUpdate, useInterval } from '@mantine/hooks'
import { IconArticle } from '@tabler/icons-react'
import { useEffect, useEffectEvent } from 'react'
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels'
import { Blank } from '../common/Blank'
import { useBoardFocus } from '../common/useBoardFocus'
import { SaveSearchButton } from './alerts/SaveSearchButton'
import { useSourceNames, useWaiting } from './queries'
import { ReadingPane } from './reading/ReadingPane'
import { Chips } from './results/Chips'
import { NoResults } from './results/NoResults'
import { ResultsPane } from './results/ResultsPane'
import { selectedIndexOf } from './results/selected'
import { useArrivals } from './results/useArrivals'
import { useResults } from './results/useResults'
import { useSummary } from './results/useSummary'
import { SearchBar } from './search/SearchBar'
import { Sidebar } from './sidebar/Sidebar'
import { StoriesView } from './stories/StoriesView'
import { focusIn, focusSearchBox, type Root, turnPage, useDeskKeys, useFocusOnResults } from './useDeskKeys'
import type { Moves, View } from './useView'

const CLOCK_MS = 20_000

/** The ways to other screens. */
export interface Exits {
  onOpenSource: (id: string) => void
  onShowWorkbench: () => void
}

interface Props extends Exits {
  root: Root
  view: View
  moves: Moves
}

/** Joins the archive's panes. */
export function Desk({ root, view, moves, onOpenSource, onShowWorkbench }: Props) {
  useInterval(useForceUpdate(), CLOCK_MS, { autoInvoke: true })
  const nowMs = Date.now()
  const sources = useSourceNames()
  const waiting = useWaiting()
  const results = useResults(view)
  const listing = results.listing.kind === 'ready' ? results.listing.value : null
  const summary = useSummary(listing)
  const arrivals = useArrivals(listing, summary)

  // With its last word completed, where the results are.
  const query = listing && !results.isOutdated ? listing.query : view.query
  const hits = listing?.hits ?? []
  const index = listing ? selectedIndexOf(listing, view.chosen) : -1
  const readId = view.opened ?? hits[index]?.id
  const readIndex = view.opened ? hits.findIndex(({ id }) => id === readId) : index

  // An empty list has no reader to disturb.
  const isOvertaken = hits.length === 0 && arrivals > 0 && !results.isOutdated && view.shows === 'items'
  const renew = useEffectEvent(moves.renew)
  useEffect(() => {
    if (isOvertaken) renew()
  }, [isOvertaken])

  const toList = () => focusIn(root, 'results')
  function step(by: 1 | -1) {
    const hit = hits[index + by]
    if (listing && hit) moves.choose({ serial: listing.serial, id: hit.id, index: index + by })
    toList()
  }
  useFocusOnResults(root, `${view.shows} ${listing?.serial}`)
  useBoardFocus(root)
  useDeskKeys({
    ...(view.shows === 'items' && {
      J: () => step(1),
      K: () => step(-1),
      N: () => arrivals > 0 && moves.renew(),
    }),
    Slash: () => focusSearchBox(root),
    Escape: toList,
    Backspace: () => moves.back?.(),
  })

  const outer = useDefaultLayout({ id: 'archive' })
  const inner = useDefaultLayout({ id: 'archive-items' })
  const items = (
    <Group className="panes" defaultLayout={inner.defaultLayout} onLayoutChanged={inner.onLayoutChanged}>
      <Panel id="archive-results" defaultSize="42%" minSize={280}>
        <ResultsPane
          {...{ results, summary, arrivals, nowMs, moves }}
          label={view.query.standing === 'filtered' ? 'Filtered and hidden' : 'Results'}
          selectedIndex={readIndex}
          keys={{
            Enter: () => focusIn(root, 'reading'),
            Space: () => turnPage(root, 1),
            'shift+Space': () => turnPage(root, -1),
          }}
          chips={<Chips {...{ view, sources, moves }} />}
          empty={
            listing && <NoResults query={listing.query} onSearch={moves.search} {...{ waiting, onShowWorkbench }} />
          }
        />
      </Panel>
      <Separator className="separator" aria-label="Width of the results" />
      <Panel id="archive-reading" minSize={300}>
        <section className="pane reading" aria-label="Item" tabIndex={-1}>
          {readId ? (
            <ReadingPane
              id={readId}
              listedLink={hits[readIndex]?.link}
              text={listing?.query.text ?? ''}
              {...{ nowMs, moves, onOpenSource }}
            />
          ) : (
            results.listing.kind !== 'loading' && <Blank icon={IconArticle} title="No item to read" />
          )}
        </section>
      </Panel>
    </Group>
  )

  return (
    <Group className="panes" defaultLayout={outer.defaultLayout} onLayoutChanged={outer.onLayoutChanged}>
      <Panel id="archive-sidebar" defaultSize={232} minSize={190} groupResizeBehavior="preserve-pixel-size">
        <Sidebar shows={view.shows} {...{ query, moves, summary, sources, waiting }} />
      </Panel>
      <Separator className="separator" aria-label="Width of the sidebar" />
      <Panel id="archive-main" className="archive-main" minSize={590}>
        <SearchBar view={view} moves={moves} wrongQuery={results.wrongQuery} onEnter={toList}>
          <SaveSearchButton query={query} />
        </SearchBar>
        {view.shows === 'stories' ? <StoriesView place={view.stories} moves={moves} nowMs={nowMs} /> : items}
      </Panel>
    </Group>
  )
}

import { Loader, Menu } from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import { IconDots, IconEyeOff, IconFlame, IconInbox } from '@tabler/icons-react'
import type { Count, SearchQuery } from '../../../shared/archive'
import { counted } from '../../../shared/counted'
import { FormDialog } from '../../common/Dialog'
import { IconButton } from '../../common/IconButton'
import { Panel } from '../../common/Panel'
import { SavedSearches } from '../alerts/SavedSearches'
import { CurationButtons } from '../curation/CurationButtons'
import { redoAnalysis } from '../queries'
import type { Summary } from '../results/useSummary'
import { FACETS, toggled } from '../search/query'
import type { Moves, View } from '../useView'
import { Facet } from './Facet'
import './sidebar.css'

interface Props {
  shows: View['shows']
  query: SearchQuery
  moves: Moves
  summary: Summary
  sources: Count[]
  waiting: number
}

export function Sidebar({ shows, query, moves, summary: { counts }, sources, waiting }: Props) {
  const place = shows === 'stories' ? shows : (query.standing ?? 'shown')
  const places = [
    { name: 'shown', label: 'All items', Glyph: IconInbox, go: () => moves.search({ text: '' }) },
    { name: 'stories', label: 'Today’s stories', Glyph: IconFlame, go: moves.showStories },
    {
      name: 'filtered',
      label: 'Filtered and hidden',
      Glyph: IconEyeOff,
      go: () => moves.narrow({ standing: place === 'filtered' ? undefined : 'filtered' }),
    },
  ]

  return (
    <Panel name="archive-sidebar" label="Archive" tools={<AnalysisMenu />}>
      <div className="scroll">
        <div className="sidebar-group">
          {places.map(({ name, label, Glyph, go }) => (
            <button
              key={name}
              type="button"
              className="sidebar-row"
              aria-current={name === place}
              data-pane-focus={name === place || undefined}
              onClick={go}
            >
              <Glyph size={15} stroke={1.75} />
              {label}
            </button>
          ))}
        </div>
        <SavedSearches query={query} onSearch={moves.search} />
        {shows === 'items' &&
          counts.kind === 'ready' &&
          FACETS.map(({ name, title }) => (
            <Facet
              key={name}
              name={name}
              title={title}
              counts={counts.value.facets[name]}
              isPartial={counts.value.areFacetsPartial}
              known={name === 'sources' ? sources : undefined}
              chosen={query[name]}
              onToggle={(value) => moves.narrow(toggled(query, name, value))}
            />
          ))}
      </div>
      <div role="status" className="muted sidebar-waiting">
        {waiting > 0 && (
          <>
            <Loader size={11} color="gray" />
            Analysing {counted(waiting, 'item')}
          </>
        )}
      </div>
      <CurationButtons query={query} onSearch={moves.search} />
    </Panel>
  )
}

function AnalysisMenu() {
  const [isAsking, dialog] = useDisclosure()
  return (
    <>
      <Menu position="bottom-start">
        <Menu.Target>
          <IconButton icon={IconDots} label="More for the archive" ml="auto" />
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={dialog.open}>Redo the analysis…</Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {isAsking && (
        <FormDialog title="Redo the analysis" submitLabel="Redo it" onSubmit={redoAnalysis} onClose={dialog.close}>
          Every item’s language, keywords, copies, story and rubrics are worked out again, in the background. No item is
          deleted.
        </FormDialog>
      )}
    </>
  )
}

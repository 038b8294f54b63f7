import { Tabs } from '@mantine/core'
import { useThrottledValue } from '@mantine/hooks'
import { IconChevronDown, IconChevronUp, IconExternalLink, IconLink } from '@tabler/icons-react'
import { type ReactNode, useMemo } from 'react'
import type { ArchivedItem } from '../../../shared/archive'
import { problemOf } from '../../../shared/problem'
import { useItemPreview } from '../../api/useItemPreview'
import { Failed, Loading } from '../../common/Blank'
import { IconButton } from '../../common/IconButton'
import { ItemContent } from '../../common/ItemContent'
import { copy } from '../../common/notify'
import { useShortcuts } from '../../common/shortcuts'
import { useLastKnown, useStateOf } from '../../common/state'
import { TryAgain } from '../../common/TryAgain'
import { ItemActions } from '../curation/ItemActions'
import { useArchivedItem } from '../queries'
import { HitRow } from '../results/HitRow'
import { useDeskKeys } from '../useDeskKeys'
import type { Moves } from '../useView'
import { Details } from './Details'
import { ItemHeader } from './ItemHeader'
import { hideLostPictures } from './lost-pictures'
import { openOutside } from './open-outside'
import { useMatches } from './useMatches'
import { Versions } from './Versions'
import './reading.css'

/** A key that is held down runs through the list without loading every item on its way. */
const LEAST_GAP_MS = 120

interface Props {
  id: string
  /** The search whose matches are shown. */
  text: string
  /** The item's link as the list has it, for a key that is pressed before the item has come. */
  listedLink: string | null | undefined
  nowMs: number
  moves: Moves
  onOpenSource: (id: string) => void
}

/** The last item stays in sight until the next one has come. */
export function ReadingPane({ id, text, listedLink, ...rest }: Props) {
  const wanted = useThrottledValue(
    useMemo(() => ({ id, text }), [id, text]),
    LEAST_GAP_MS,
  )
  const { data, error } = useArchivedItem(wanted.id, wanted.text)
  const archived = useLastKnown(data)
  const link = data?.item.id === id ? data.item.link : listedLink
  useDeskKeys({ O: () => link && openOutside(link) })
  if (error && !data) return <Failed problem={problemOf(error)} action={<TryAgain />} />
  return archived ? <Reading archived={archived} isOutdated={archived.item.id !== id} {...rest} /> : <Loading />
}

interface ReadingProps extends Omit<Props, 'id' | 'text' | 'listedLink'> {
  archived: ArchivedItem
  isOutdated: boolean
}

function Reading({ archived, isOutdated, nowMs, moves, onOpenSource }: ReadingProps) {
  const { item, marks, copies, versions } = archived
  const { link } = item
  const [tab, setTab] = useStateOf<string | null>(item.id, null)
  // With no text of a draft, pictures are fetched as the stored source would.
  const preview = useItemPreview(item, { id: item.source, text: '' })
  const [page, setPage] = useStateOf<Document | null>(`${preview.kind === 'ready' && preview.value} ${tab}`, null)
  const matches = useMatches(page, item.text, marks)
  useShortcuts({ nextMatch: () => matches.step(1), previousMatch: () => matches.step(-1) })
  function onDocument(document: Document) {
    hideLostPictures(document)
    setPage(document)
  }

  const tabs: { name: string; count?: number; body: ReactNode }[] = [
    { name: 'Text', body: <ItemContent item={item} preview={preview} onOpen={openOutside} onDocument={onDocument} /> },
    { name: 'Details', body: <Details item={item} /> },
    {
      name: 'Copies',
      count: copies.length,
      body: copies.map((hit) => (
        <button key={hit.id} type="button" className="copy-row" onClick={() => moves.open(hit.id)}>
          <HitRow hit={hit} nowMs={nowMs} />
        </button>
      )),
    },
    { name: 'Versions', count: versions.length, body: <Versions item={item} versions={versions} /> },
  ].filter(({ count }) => count !== 0)
  const firstTab = item.content || !item.fields ? 'Text' : 'Details'
  const shown = tabs.find(({ name }) => name === (tab ?? firstTab)) ?? tabs[0]
  const isFramed = shown?.name === 'Text' && item.content !== null

  return (
    <Tabs unstyled className="reading-tabs" value={shown?.name} onChange={setTab} aria-busy={isOutdated}>
      <div className="bar">
        <Tabs.List aria-label="Parts of the item">
          {tabs.map(({ name, count }) => (
            <Tabs.Tab key={name} value={name}>
              {name} {count && <span className="muted">{count.toLocaleString('en')}</span>}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <span className="grow" />
        {matches.count > 0 && (
          <>
            <output className="muted" aria-label="Match">
              {matches.current + 1} of {matches.count.toLocaleString('en')}
            </output>
            <IconButton
              icon={IconChevronUp}
              label="Previous match"
              shortcut="previousMatch"
              onClick={() => matches.step(-1)}
            />
            <IconButton
              icon={IconChevronDown}
              label="Next match"
              shortcut="nextMatch"
              onClick={() => matches.step(1)}
            />
          </>
        )}
        <ItemActions item={archived} />
        {link && (
          <>
            <IconButton icon={IconLink} label="Copy the link" onClick={() => copy(link, 'the link')} />
            <IconButton icon={IconExternalLink} label="Open the original" onClick={() => openOutside(link)} />
          </>
        )}
      </div>
      <ItemHeader {...{ archived, moves, onOpenSource }} />
      {shown && (
        <Tabs.Panel
          key={item.id + shown.name}
          value={shown.name}
          {...(!isFramed && { tabIndex: 0, 'data-pane-focus': true })}
        >
          {shown.body}
        </Tabs.Panel>
      )}
    </Tabs>
  )
}

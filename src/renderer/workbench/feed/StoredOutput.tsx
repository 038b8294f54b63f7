import { Button } from '@mantine/core'
import { IconInbox } from '@tabler/icons-react'
import type { SourceDetail } from '../../../shared/api'
import { counted } from '../../../shared/counted'
import { Blank, Loaded } from '../../common/Blank'
import { notifyFailure } from '../../common/notify'
import { CodeView } from '../../monaco/CodeView'
import { Pane } from '../Pane'
import { VIEW_LABELS } from '../views'
import { FeedOutput, type FeedTab } from './FeedOutput'
import { exportStoredCsv, useStoredItems, useStoredRss } from './queries'

interface Props {
  tab: FeedTab
  onTab: (tab: FeedTab) => void
  onOpen: (url: string) => void
}

export function StoredOutput({ saved, ...rest }: Props & { saved: SourceDetail | null }) {
  if (saved) return <StoredFeed key={saved.id} saved={saved} {...rest} />
  return (
    <Pane name="output" label="Output" tools={<strong>{VIEW_LABELS.stored}</strong>}>
      <Blank icon={IconInbox} title="Nothing is stored yet">
        Save a source, and its scans will gather items here.
      </Blank>
    </Pane>
  )
}

function StoredFeed({ saved, tab, onTab, onOpen }: Props & { saved: SourceDetail }) {
  const { items, more } = useStoredItems(saved.id)
  const rss = useStoredRss(saved, tab === 'RSS')
  const shown = items.kind === 'ready' ? items.value : []
  const hasMore = more && shown.length < saved.items

  return (
    <FeedOutput
      title={VIEW_LABELS.stored}
      source={{ id: saved.id, text: saved.text }}
      items={shown}
      tabs={['Reader', 'Table', 'RSS']}
      tab={tab === 'Trace' ? 'Reader' : tab}
      onTab={onTab}
      onOpen={onOpen}
      status={
        <>
          <span className="muted clip">
            {hasMore && `Newest ${shown.length.toLocaleString('en')} of `}
            {counted(saved.items, 'item')}
          </span>
          {hasMore && (
            <Button variant="default" size="compact-xs" onClick={more}>
              More
            </Button>
          )}
          {saved.items > 0 && (
            <Button variant="default" size="compact-xs" onClick={() => exportStoredCsv(saved).catch(notifyFailure)}>
              Export CSV
            </Button>
          )}
        </>
      }
      empty={
        <Loaded state={items}>
          {() => (
            <Blank icon={IconInbox} title="Nothing is stored yet">
              Items appear here as scans find them.
            </Blank>
          )}
        </Loaded>
      }
      rss={<Loaded state={rss}>{(text) => <CodeView label="RSS" text={text} language="xml" />}</Loaded>}
    />
  )
}

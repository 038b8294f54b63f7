import { Tabs } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import type { DraftRef } from '../../../shared/api'
import type { Item } from '../../../shared/item'
import { useItemPreview } from '../../api/useItemPreview'
import { Pane } from '../Pane'
import { ItemTable } from './ItemTable'
import { Reader } from './Reader'
import './feed.css'

export type FeedTab = 'Reader' | 'Table' | 'RSS' | 'Trace'

interface Props {
  title: string
  source: DraftRef
  items: Item[]
  tabs: FeedTab[]
  tab: FeedTab
  onTab: (tab: FeedTab) => void
  onOpen: (url: string) => void
  /** At the end of the header. */
  status: ReactNode
  /** Above every tab. */
  notice?: ReactNode
  /** Takes the place of Reader and Table while there are no items. */
  empty: ReactNode
  rss: ReactNode
  trace?: ReactNode
}

/** The output pane for a feed, browsed or stored. */
export function FeedOutput({
  title,
  source,
  items,
  tabs,
  tab,
  onTab,
  onOpen,
  status,
  notice,
  empty,
  rss,
  trace,
}: Props) {
  const [selectedId, setSelectedId] = useState<string>()
  const selected = items.find(({ id }) => id === selectedId) ?? items[0]
  const preview = useItemPreview(tab === 'Reader' ? selected : undefined, source)
  const read = ({ id }: Item) => {
    setSelectedId(id)
    onTab('Reader')
  }

  const bodies: Record<FeedTab, ReactNode> = {
    Reader: selected ? (
      <Reader items={items} selected={selected} preview={preview} onSelect={read} onOpen={onOpen} />
    ) : (
      empty
    ),
    Table: selected ? <ItemTable items={items} onRead={read} onOpen={onOpen} /> : empty,
    RSS: rss,
    Trace: trace,
  }
  const tools = (
    <>
      <strong>{title}</strong>
      <Tabs.List aria-label="Show the feed as">
        {tabs.map((name) => (
          <Tabs.Tab key={name} value={name}>
            {name}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <span className="grow" />
      {status}
    </>
  )
  return (
    <Tabs unstyled className="feed" value={tab} onChange={(value) => onTab(tabs.find((name) => name === value) ?? tab)}>
      <Pane name="output" label="Output" tools={tools}>
        {notice}
        <Tabs.Panel value={tab}>{bodies[tab]}</Tabs.Panel>
      </Pane>
    </Tabs>
  )
}

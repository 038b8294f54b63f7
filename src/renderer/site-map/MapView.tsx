import { Tabs } from '@mantine/core'
import { useMemo, useState } from 'react'
import { counted } from '../../shared/counted'
import type { MapPage, PageGroup, SiteMap } from '../../shared/site-map'
import { shortAddress } from '../common/format'
import { Problems } from '../common/Problems'
import type { FeedPlan } from '../workbench/sources/starter'
import { GroupDetails } from './GroupDetails'
import { GroupPicture } from './GroupPicture'
import { placedGroups } from './groups'
import { PageTree } from './PageTree'

export interface MapActions {
  onOpenPage: (url: string) => void
  onMakeFeed: (plan: FeedPlan) => void
}

function totalsOf({ start, tree, groups }: SiteMap): string {
  const count = (state: MapPage['state']) => tree.filter((page) => page.state === state).length
  const parts = [
    shortAddress(start),
    counted(groups.length, 'group'),
    `${counted(count('read'), 'page')} read`,
    count('seen') > 0 && `${count('seen').toLocaleString('en')} only seen`,
    count('failed') > 0 && `${count('failed').toLocaleString('en')} failed`,
  ]
  return parts.filter(Boolean).join(' · ')
}

const NO_LINKS = {
  code: 'no-links',
  message: 'The start page links to no other page of its site.',
  fix: 'It may need scripts to show them. Try the address of one of its listings.',
}

export function MapView({ map, onOpenPage, onMakeFeed }: MapActions & { map: SiteMap }) {
  const groups = useMemo(() => placedGroups(map), [map])
  const [chosenId, choose] = useState(0)
  const chosen = groups[chosenId]

  function makeFeed({ path, structure, size, readCount }: PageGroup) {
    const note = `From the site map: a group of ${counted(size, 'page')}, ${readCount} of them read.`
    if (path) onMakeFeed({ url: map.start, note, path, structure })
  }

  return (
    <div className="map-view">
      <Tabs unstyled defaultValue="groups" keepMountedMode="display-none">
        <header className="bar">
          <Tabs.List aria-label="Show the site as">
            <Tabs.Tab value="groups">Groups</Tabs.Tab>
            <Tabs.Tab value="tree">Tree</Tabs.Tab>
          </Tabs.List>
          <span className="grow" />
          <output className="muted clip" aria-label="Totals">
            {totalsOf(map)}
          </output>
        </header>
        <Problems problems={map.tree.length > 1 ? map.problems : [NO_LINKS]} tone="warn" onOpen={onOpenPage} />
        <Tabs.Panel value="groups">
          <GroupPicture groups={groups} links={map.links} chosenId={chosenId} onChoose={choose} />
        </Tabs.Panel>
        <Tabs.Panel value="tree">
          <PageTree map={map} groups={groups} onChoose={choose} onOpen={onOpenPage} />
        </Tabs.Panel>
      </Tabs>
      {chosen && (
        <GroupDetails
          key={chosen.id}
          group={chosen}
          start={map.start}
          onOpen={onOpenPage}
          onMakeFeed={() => makeFeed(chosen)}
        />
      )}
    </div>
  )
}

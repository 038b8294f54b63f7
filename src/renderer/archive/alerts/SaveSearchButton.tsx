import { Button } from '@mantine/core'
import { IconBookmark, IconBookmarkFilled } from '@tabler/icons-react'
import { useState } from 'react'
import type { SavedSearch, SearchQuery } from '../../../shared/archive'
import { useSavedSearches } from './queries'
import { SearchDialog } from './SearchDialog'
import { isSameSearch } from './saved-query'

export function SaveSearchButton({ query }: { query: SearchQuery }) {
  const saved = useSavedSearches().data?.find((each) => isSameSearch(each.query, query))
  const [opened, setOpened] = useState<{ saved?: SavedSearch } | null>(null)
  const Glyph = saved ? IconBookmarkFilled : IconBookmark
  return (
    <>
      <Button
        variant="default"
        flex="none"
        leftSection={<Glyph size={14} />}
        disabled={query.standing === 'filtered'}
        onClick={() => setOpened({ saved })}
      >
        {saved ? 'Saved' : 'Save search'}
      </Button>
      {opened && <SearchDialog shown={query} saved={opened.saved} onClose={() => setOpened(null)} />}
    </>
  )
}

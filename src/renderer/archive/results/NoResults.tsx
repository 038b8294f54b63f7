import { Button } from '@mantine/core'
import { IconArchive, IconEyeOff, IconHourglass, IconZoomQuestion } from '@tabler/icons-react'
import type { SearchQuery } from '../../../shared/archive'
import { counted } from '../../../shared/counted'
import { Blank } from '../../common/Blank'
import { hasFilters, withoutFilters } from '../search/query'

interface Props {
  query: SearchQuery
  /** Items that are not analysed yet, and so cannot be found. */
  waiting: number
  onSearch: (query: SearchQuery) => void
  onShowWorkbench: () => void
}

export function NoResults({ query, waiting, onSearch, onShowWorkbench }: Props) {
  if (query.text || hasFilters(query)) {
    const widen = hasFilters(query) && (
      <Button variant="default" onClick={() => onSearch(withoutFilters(query))}>
        Remove the filters
      </Button>
    )
    return (
      <Blank icon={IconZoomQuestion} title="No item matches" action={widen}>
        {query.text && 'Try fewer words, or OR between them. '}
        {waiting > 0 && `Analysis has yet to reach ${counted(waiting, 'item')}.`}
      </Blank>
    )
  }
  if (query.standing === 'filtered') {
    return (
      <Blank icon={IconEyeOff} title="Nothing is filtered or hidden">
        Items that you or your filters keep out of feeds are listed here, each with its reason.
      </Blank>
    )
  }
  if (waiting > 0) {
    return (
      <Blank icon={IconHourglass} title="The archive is being prepared">
        Items appear here as they are analysed.
      </Blank>
    )
  }
  return (
    <Blank
      icon={IconArchive}
      title="The archive is empty"
      action={<Button onClick={onShowWorkbench}>Go to the workbench</Button>}
    >
      Save a source. Whatever its scans gather is kept here, to search and to read.
    </Blank>
  )
}

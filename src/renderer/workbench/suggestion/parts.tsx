import { IconCopy, IconRss } from '@tabler/icons-react'
import { counted } from '../../../shared/counted'
import type { CandidateList, SiteFeed, SuggestProgress } from '../../../shared/suggestion'
import { shortAddress } from '../../common/format'
import { IconButton } from '../../common/IconButton'
import { copy } from '../../common/notify'
import { Working } from '../../common/Working'
import { type Entry, titleOf } from '../sources/entries'
import './suggestion.css'

const MOST_HEADLINES = 3

export function Reading({ progress }: { progress: SuggestProgress | null }) {
  if (!progress) return <Working message="Reading the page" share={0} />
  const { message, url, pagesRead, mostPages } = progress
  return (
    <Working
      message={`${message} · ${pagesRead} of at most ${mostPages} pages read`}
      detail={shortAddress(url)}
      share={pagesRead / mostPages}
    />
  )
}

/** Says that a source already starts at an address. */
export function Twin({ entry, onOpen }: { entry: Entry; onOpen: (id: string) => void }) {
  return (
    <p className="notice" data-tone="warn" role="status">
      <span>
        The source <bdi>“{titleOf(entry)}”</bdi> already starts at this address.{' '}
        <button type="button" className="link" onClick={() => onOpen(entry.id)}>
          Open it
        </button>
      </span>
    </p>
  )
}

export function OwnFeed({ feed: { url, title } }: { feed: SiteFeed }) {
  return (
    <div className="notice" data-tone="note">
      <IconRss size={14} />
      <div className="grow">
        The site has a feed of its own.
        <div className="muted clip" title={`${title} ${url}`}>
          {shortAddress(url)}
        </div>
      </div>
      <IconButton icon={IconCopy} label="Copy the site’s own feed" onClick={() => copy(url, 'the feed’s address')} />
    </div>
  )
}

interface ListsProps {
  lists: CandidateList[]
  takenId?: string
  isBusy?: boolean
  onTake: (id: string) => void
}

export function CandidateLists({ lists, takenId, isBusy, onTake }: ListsProps) {
  return (
    <ul className="candidate-lists" aria-label="Lists">
      {lists.map(({ id, label, count, headlines }) => (
        <li key={id}>
          <button type="button" disabled={isBusy} aria-current={id === takenId} onClick={() => onTake(id)}>
            <span>
              <strong className="clip" title={label}>
                <bdi>{label}</bdi>
              </strong>
              <span className="pill" data-tone={id === takenId ? 'note' : 'plain'}>
                {count > 0 && counted(count, 'entry', 'entries')}
                {id === takenId && ', in use'}
              </span>
            </span>
            {[...new Set(headlines)].slice(0, MOST_HEADLINES).map((headline) => (
              <span key={headline} className="muted">
                <bdi className="clip">{headline}</bdi>
              </span>
            ))}
          </button>
        </li>
      ))}
    </ul>
  )
}

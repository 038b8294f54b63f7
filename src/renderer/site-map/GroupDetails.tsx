import { Button } from '@mantine/core'
import { IconRss } from '@tabler/icons-react'
import { AddressLink } from '../common/AddressLink'
import { shortAddress } from '../common/format'
import { KIND_LABELS, type PlacedGroup } from './groups'
import { KindMark } from './Shape'
import { TemplateSummary } from './TemplateSummary'

interface Props {
  group: PlacedGroup
  start: string
  onOpen: (url: string) => void
  onMakeFeed: () => void
}

export function GroupDetails({ group, start, onOpen, onMakeFeed }: Props) {
  const { kind, name, mask, size, readCount, interLinkDegree, samples, path } = group
  return (
    <aside className="group-details" aria-label="Chosen group">
      <header className="bar">
        <KindMark kind={kind} isUnread={readCount === 0} />
        <strong>{KIND_LABELS[kind]}</strong>
        <span className="mono muted clip">{name}</span>
      </header>
      <div className="scroll">
        <dl className="figures">
          <div>
            <dt>Pages</dt>
            <dd>{size.toLocaleString('en')}</dd>
          </div>
          <div>
            <dt>Read</dt>
            <dd>{readCount.toLocaleString('en')}</dd>
          </div>
          <div title="0 where none of its pages links to another, 1 where all link to all">
            <dt>Inter-link degree</dt>
            <dd>{readCount > 1 ? interLinkDegree.toFixed(2) : '–'}</dd>
          </div>
        </dl>
        <h3 className="caption">Mask</h3>
        {mask ? <code className="mono mask">{mask}</code> : <p className="muted">No one mask covers these pages.</p>}
        <h3 className="caption">Sample pages</h3>
        <ul className="samples" aria-label="Sample pages">
          {samples.map(({ url, title }) => (
            <li key={url}>
              <AddressLink url={url} onOpen={onOpen}>
                <bdi className="clip">{title || shortAddress(url, start)}</bdi>
              </AddressLink>
            </li>
          ))}
        </ul>
        <TemplateSummary group={group} />
      </div>
      <footer>
        {!path && (
          <p className="muted">No masks lead from the start page to this group. Map from a page nearer to it.</p>
        )}
        <Button fullWidth leftSection={<IconRss size={14} />} disabled={!path} onClick={onMakeFeed}>
          Make a feed of this group
        </Button>
      </footer>
    </aside>
  )
}

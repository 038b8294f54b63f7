import { IconEyeOff, IconFlame, IconFolder } from '@tabler/icons-react'
import type { ArchivedItem } from '../../../shared/archive'
import { fieldText } from '../../common/fieldText'
import { formatMoment } from '../../common/format'
import { MarkedText } from '../MarkedText'
import { useIsSourceRemoved } from '../queries'
import { literally } from '../search/query'
import type { Moves } from '../useView'

/** The rest are under Details. */
const FIELDS_SHOWN = 4

interface Props {
  archived: ArchivedItem
  moves: Moves
  onOpenSource: (id: string) => void
}

export function ItemHeader({ archived: { item, hit, story }, moves, onOpenSource }: Props) {
  const { source, author, published, firstSeen, keywords, rubrics, fields } = item
  const lang = item.language ?? undefined
  const isSourceGone = useIsSourceRemoved(source)
  const plainFields = Object.entries(fields ?? {}).filter(([, value]) => typeof value !== 'object')
  return (
    // The title decides which way the whole header runs.
    <header className="item-header" dir="auto">
      {hit.hiddenReason && (
        <p className="notice" data-tone="warn" dir="ltr">
          <IconEyeOff size={15} />
          <span>
            <strong>Kept out of feeds:</strong> {hit.hiddenReason}
          </span>
        </p>
      )}
      <h3 lang={lang}>{hit.title ? <MarkedText of={hit.title} /> : 'No title'}</h3>
      <p className="muted item-byline">
        {isSourceGone ? (
          <bdi>{hit.sourceTitle} (removed)</bdi>
        ) : (
          <button
            type="button"
            className="link"
            title="Open the source in the workbench"
            onClick={() => onOpenSource(source)}
          >
            <bdi>{hit.sourceTitle}</bdi>
          </button>
        )}
        {author && <bdi className="clip">{author}</bdi>}
        <span dir="ltr">{published ? formatMoment(published) : `First seen ${formatMoment(firstSeen)}`}</span>
        {plainFields.slice(0, FIELDS_SHOWN).map(([name, value]) => (
          <span key={name} className="clip item-field" dir="auto">
            {name} <bdi>{fieldText(value)}</bdi>
          </span>
        ))}
      </p>
      <div className="item-topics">
        {story !== null && (
          <button
            type="button"
            className="pill"
            data-tone="note"
            onClick={() => moves.listStory({ id: story, title: item.title ?? hit.sourceTitle })}
          >
            <IconFlame size={12} />
            The whole story
          </button>
        )}
        {rubrics?.map((rubric) => (
          <button
            key={rubric}
            type="button"
            className="pill"
            data-tone="good"
            title="Show this rubric"
            onClick={() => moves.search({ text: '', rubrics: [rubric] })}
          >
            <IconFolder size={12} />
            <bdi>{rubric}</bdi>
          </button>
        ))}
        {keywords?.map((keyword) => (
          <button
            key={keyword}
            type="button"
            className="pill"
            data-tone="plain"
            title="Search for this keyword"
            onClick={() => moves.search({ text: literally(keyword) })}
          >
            <bdi lang={lang}>{keyword}</bdi>
          </button>
        ))}
      </div>
    </header>
  )
}

import type { FieldValue, Item } from '../../../shared/item'
import { formatMoment, formatPublished, readableAddress } from '../../common/format'
import { languageName } from '../search/query'

/** The item's custom fields in full, and its values that the header leaves out. */
export function Details({ item }: { item: Item }) {
  const { fields, link, published, firstSeen, updated, summary, categories, language, image, enclosure, id } = item
  const core = {
    Summary: summary,
    Categories: categories?.join(', ') ?? null,
    Language: language && languageName(language),
    Published: published && formatPublished(published),
    'First seen': formatMoment(firstSeen),
    Updated: updated && formatMoment(updated),
    Link: link && readableAddress(link),
    Image: image && readableAddress(image),
    Enclosure: enclosure && `${readableAddress(enclosure.url)} (${enclosure.type})`,
    Id: id,
  }
  return (
    <div className="item-details">
      {Object.values(fields ?? {}).some((value) => value !== null) && <Value of={fields} />}
      <Value of={core} />
    </div>
  )
}

function Value({ of: value }: { of: FieldValue }) {
  if (value === null || typeof value !== 'object') return <div dir="auto">{value}</div>
  if (Array.isArray(value)) {
    return (
      <ol>
        {value.map((each, at) => (
          <li key={at}>
            <Value of={each} />
          </li>
        ))}
      </ol>
    )
  }
  return (
    <dl className="item-values">
      {Object.entries(value)
        .filter(([, inner]) => inner !== null)
        .map(([name, inner]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              <Value of={inner} />
            </dd>
          </div>
        ))}
    </dl>
  )
}

import type { Item } from '../../../shared/item'
import type { Loadable } from '../../api/queries'
import { AddressLink } from '../../common/AddressLink'
import { fieldText } from '../../common/fieldText'
import { formatPublished, shortAddress } from '../../common/format'
import { ItemContent } from '../../common/ItemContent'
import { VirtualList } from '../../common/VirtualList'

interface Props {
  items: Item[]
  selected: Item
  preview: Loadable<string>
  onSelect: (item: Item) => void
  onOpen: (url: string) => void
}

const titleOf = (item: Item) => item.title ?? item.text?.slice(0, 120) ?? 'No title'

const Byline = ({ item: { published, author } }: { item: Item }) => (
  <>
    <bdi dir="ltr">{published ? formatPublished(published) : 'No date'}</bdi>
    {author && (
      <>
        {' '}
        · <bdi>{author}</bdi>
      </>
    )}
  </>
)

export function Reader({ items, selected, preview, onSelect, onOpen }: Props) {
  const { link, categories, enclosure, fields, language } = selected
  const extras = [
    ...(enclosure ? [['enclosure', `${shortAddress(enclosure.url)} (${enclosure.type})`]] : []),
    ...Object.entries(fields ?? {}).map(([name, value]) => [name, fieldText(value)]),
  ].filter(([, value]) => value)

  return (
    <div className="reader">
      <VirtualList
        label="Items"
        rows={items}
        rowHeightPx={46}
        selectedIndex={items.indexOf(selected)}
        onSelect={onSelect}
      >
        {(item) => (
          <div className="grow" dir="auto" lang={item.language ?? undefined}>
            <div className="clip item-title">{titleOf(item)}</div>
            <div className="clip muted">
              <Byline item={item} />
            </div>
          </div>
        )}
      </VirtualList>
      <article lang={language ?? undefined}>
        {/* The title decides which way the whole header runs. */}
        <header dir="auto">
          <h3>{titleOf(selected)}</h3>
          <p className="muted">
            <span>
              <Byline item={selected} />
            </span>
            {[...new Set(categories)].map((category) => (
              <bdi key={category} className="pill" data-tone="plain">
                {category}
              </bdi>
            ))}
            {link && <AddressLink url={link} base={link} onOpen={onOpen} />}
          </p>
          {extras.map(([name, value]) => (
            <div key={name} className="clip muted" title={value}>
              <bdi className="mono">{name}</bdi> <bdi>{value}</bdi>
            </div>
          ))}
        </header>
        <ItemContent item={selected} preview={preview} onOpen={onOpen} />
      </article>
    </div>
  )
}

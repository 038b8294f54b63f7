import { useVirtualizer } from '@tanstack/react-virtual'
import { type ReactNode, useMemo, useRef } from 'react'
import type { Item } from '../../../shared/item'
import { AddressLink } from '../../common/AddressLink'
import { fieldText } from '../../common/fieldText'
import { formatPublished, shortAddress } from '../../common/format'

const ROW_HEIGHT_PX = 27
const CELL_CHARACTERS = 400

interface Column {
  key: string
  name: string
  widthPx: number
  textOf: (item: Item) => string | null | undefined
}

const core = (name: string, widthPx: number, textOf: Column['textOf']): Column => ({ key: name, name, widthPx, textOf })

function columnsOf(items: Item[]): Column[] {
  const fieldNames = new Set(items.flatMap((item) => Object.keys(item.fields ?? {})))
  const optional = [
    core('categories', 140, (item) => item.categories?.join(', ')),
    core('summary', 260, (item) => item.summary),
    core('image', 200, (item) => item.image && shortAddress(item.image, item.link ?? undefined)),
    core('enclosure', 200, (item) => item.enclosure && shortAddress(item.enclosure.url)),
    core('language', 84, (item) => item.language),
  ]
  return [
    core('title', 280, (item) => item.title),
    core('published', 190, (item) => item.published && formatPublished(item.published)),
    core('author', 130, (item) => item.author),
    ...[...fieldNames].map((name) => ({
      key: `fields.${name}`,
      name,
      widthPx: 170,
      textOf: (item: Item) => fieldText(item.fields?.[name]),
    })),
    core('text', 300, (item) => item.text),
    core('link', 240, (item) => item.link),
    ...optional.filter(({ textOf }) => items.some(textOf)),
  ]
}

interface Props {
  items: Item[]
  onRead: (item: Item) => void
  onOpen: (url: string) => void
}

export function ItemTable({ items, onRead, onOpen }: Props) {
  const scroller = useRef<HTMLDivElement>(null)
  const columns = useMemo(() => columnsOf(items), [items])
  const rows = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT_PX,
    overscan: 20,
  })
  const inSight = rows.getVirtualItems()

  function renderCell({ key, textOf }: Column, item: Item): ReactNode {
    const text = textOf(item)
    if (!text) return <span className="muted">—</span>
    if (key === 'link') return <AddressLink url={text} base={text} onOpen={onOpen} />
    if (key !== 'title') return text.slice(0, CELL_CHARACTERS)
    return (
      <button type="button" className="link item-title" dir="auto" onClick={() => onRead(item)}>
        {text}
      </button>
    )
  }

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div ref={scroller} className="scroll" tabIndex={0} data-pane-focus>
      <div style={{ height: rows.getTotalSize() + ROW_HEIGHT_PX, paddingTop: inSight[0]?.start }}>
        <table className="item-table" aria-label="Items" aria-rowcount={items.length + 1}>
          <thead>
            <tr>
              {columns.map(({ key, name, widthPx }) => (
                <th key={key} className="clip" style={{ width: widthPx }}>
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {inSight.map(({ index }) => {
              const item = items[index]
              return (
                item && (
                  <tr key={item.id} aria-rowindex={index + 2} lang={item.language ?? undefined}>
                    {columns.map((column) => (
                      <td
                        key={column.key}
                        className="clip"
                        dir="auto"
                        title={column.textOf(item)?.slice(0, CELL_CHARACTERS)}
                      >
                        {renderCell(column, item)}
                      </td>
                    ))}
                  </tr>
                )
              )
            })}
          </tbody>
        </table>
      </div>
    </div>
  )
}

import { type FieldValue, type Item, LEADING_KEYS } from '../../shared/item'
import type { FeedHead } from './entry'
import { emptyElement, lines, openTag, textElement, XML_DECLARATION } from './markup'

const TEXT_VALUES = [...LEADING_KEYS, 'language'] as const

export function* writeXml(head: FeedHead, items: Iterable<Item>): Iterable<string> {
  const { id, title, siteUrl: site, selfUrl: self, nextUrl: next, language } = head
  const updated = new Date(head.updatedMs).toISOString()
  yield `${XML_DECLARATION}${openTag('items', { id, title, site, self, next, language, updated })}\n`
  for (const item of items) {
    yield `  <item>\n${lines(2, [
      ...TEXT_VALUES.map((name) => textElement(name, item[name])),
      ...(item.categories ?? []).map((category) => textElement('category', category)),
      item.enclosure && emptyElement('enclosure', { ...item.enclosure }),
      ...Object.entries(item.fields ?? {}).map(([name, value]) => valueElement(value, name)),
      ...(item.keywords ?? []).map((keyword) => textElement('keyword', keyword)),
      ...(item.rubrics ?? []).map((rubric) => textElement('rubric', rubric)),
      textElement('copyOf', item.copyOf),
    ])}  </item>\n`
  }
  yield '</items>\n'
}

/** A `field` where it has a name, and a `value` in a list. Names are attributes, since any text may be one. */
function valueElement(value: FieldValue, name?: string): string {
  const tag = name === undefined ? 'value' : 'field'
  if (value === null) return emptyElement(tag, { name, type: 'null' })
  if (typeof value === 'string') return textElement(tag, value, { name })
  if (typeof value === 'number') return textElement(tag, String(value), { name, type: 'number' })
  const children = Array.isArray(value)
    ? value.map((entry) => valueElement(entry))
    : Object.entries(value).map(([key, entry]) => valueElement(entry, key))
  return `${openTag(tag, { name, type: Array.isArray(value) ? 'list' : 'record' })}${children.join('')}</${tag}>`
}

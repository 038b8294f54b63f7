import { addressKey, cleanAddress } from '../../extract/address'
import type { Element } from '../../page/nodes'
import type { Page } from '../../page/page'
import { piecesOf, spanOf } from '../../page/span'
import { lineOf, textOf } from '../../page/text'
import { headlineText } from './anchors'
import { partsOf } from './parts'
import { findRegions } from './regions'
import { isHidden } from './survey'
import { type PageRecord, type Region, spanOfRun } from './types'

/** A region's records, with their parts aligned into columns. */
function recordsOfRegion(page: Page, region: Region): PageRecord[] {
  const parts = partsOf(page, region)
  const line = (cell: Element | undefined) => (cell && lineOf(page, spanOf(cell))) || null
  return region.entries.map(({ nodes, headline }, at) => {
    const [title, body] = [parts.title.get(at), parts.text.get(at)]
    const cells = [...parts.fields].map(
      ([name, columns]) => [name, columns.flatMap((column) => column.get(at) ?? [])] as const,
    )
    const used = new Set([title, ...cells.flatMap(([, elements]) => elements)])
    const span = body ? spanOf(body) : region.kind === 'posts' && spanOfRun(nodes)
    const link = page.webAddress(headline?.attribs.href)
    return {
      link: link && cleanAddress(link),
      title: line(title) ?? ((headline && headlineText(page, headline)) || null),
      text: (span && textOf(piecesOf(page, span, (element) => used.has(element) || isHidden(element)))) || null,
      fields: Object.fromEntries(
        cells.map(([name, elements]) => [
          name,
          elements.flatMap((cell) => cell.attribs.datetime ?? line(cell) ?? []).join(', ') || null,
        ]),
      ),
    }
  })
}

/** The records of a page's main regions, in page order. A page that is teased twice is given once. */
export function recordsOf(page: Page): PageRecord[] {
  const placed = findRegions(page)
    .filter(({ isMain }) => isMain)
    .flatMap((region) =>
      recordsOfRegion(page, region).map((record, at) => ({ record, start: region.records[at]?.start ?? 0 })),
    )
  const seen = new Set<string>()
  return placed
    .filter(({ record: { link, title, text } }) => {
      if (!link) return (title ?? text) !== null
      const key = addressKey(link)
      return !seen.has(key) && seen.add(key)
    })
    .sort((a, b) => a.start - b.start)
    .map(({ record }) => record)
}

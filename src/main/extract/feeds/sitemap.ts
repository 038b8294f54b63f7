import type { Element } from '../../page/nodes'
import type { Page } from '../../page/page'
import { spanOf } from '../../page/span'
import { lineOf, resolved } from './texts'
import type { Feed, FeedEntry } from './types'
import type { FeedXml } from './xml'

const ADDRESS = /^https?:\/\/\S+$/i
const LEAST_SHARE_OF_ADDRESSES = 0.9

function entryOf(xml: FeedXml, element: Element): FeedEntry {
  const { page } = xml
  const parts = xml.partsOf(element)
  const news = parts.inside('news:news')
  const title = news.text('news:title')
  return {
    span: spanOf(element),
    link: resolved(parts.text('loc'), page.url),
    updated: parts.text('lastmod'),
    title: title && lineOf(page, title),
    published: news.text('news:publication_date'),
    language: news.inside('news:publication').text('news:language'),
    image: resolved(parts.inside('image:image').text('image:loc'), page.url),
  }
}

export function readSitemap(xml: FeedXml, root: Element, isIndex: boolean): Feed {
  const { records, isCutOff } = xml.recordsOf(root, isIndex ? 'sitemap' : 'url')
  const entries = records.map((record) => entryOf(xml, record))
  return { kind: 'sitemap', isCutOff, ...(isIndex ? { entries: [], sitemaps: entries } : { entries }) }
}

/** A file with an address a line. Null for any other text. */
export function readTextSitemap({ source, url }: Page): Feed | null {
  if (!/^\s*(?:#.*\n\s*)*https?:/i.test(source)) return null
  const lines = [...source.matchAll(/^[ \t]*([^#\s].*)/dgm)]
  const entries = lines.flatMap(({ 1: line = '', indices }) => {
    const [start = 0, end = 0] = indices?.[1] ?? []
    return ADDRESS.test(line.trim()) ? { span: { start, end }, link: resolved(line, url) } : []
  })
  return entries.length < LEAST_SHARE_OF_ADDRESSES * lines.length ? null : { kind: 'sitemap', entries, isCutOff: false }
}

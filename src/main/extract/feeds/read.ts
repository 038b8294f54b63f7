import { type Problem, ProblemError } from '../../../shared/problem'
import type { SiteFeed } from '../../../shared/suggestion'
import { feedRootAt } from '../../page/feed-sniffing'
import { Page } from '../../page/page'
import { selectAll } from '../../page/select'
import { wholePage } from '../../page/span'
import { oneLine } from '../../page/text'
import { readJsonFeed } from './json-feed'
import { readSitemap, readTextSitemap } from './sitemap'
import { readSyndication } from './syndication'
import type { Feed } from './types'
import { FeedXml } from './xml'

const MOST_ANNOUNCED = 3
const FEED_LINKS = 'link[rel~=alternate i]:is([type*=rss i], [type*=atom i], [type*="feed+json" i])'

const feeds = new WeakMap<Page, Feed | null>()

function parse(page: Page): Feed | null {
  const start = page.kind === 'xml' ? feedRootAt(page.source) : undefined
  const root = start === undefined ? undefined : page.tree.elements.find((element) => element.start >= start)
  if (!root) return readJsonFeed(page) ?? readTextSitemap(page)
  const [xml, name] = [new FeedXml(page), root.name.toLowerCase().replace(/.*:/, '')]
  const isSitemap = name === 'urlset' || name === 'sitemapindex'
  return isSitemap ? readSitemap(xml, root, name !== 'urlset') : readSyndication(xml, root, name === 'feed')
}

/** The feed or the sitemap that a page is; null if it is neither. */
export function feedOf(page: Page): Feed | null {
  if (!feeds.has(page)) feeds.set(page, parse(page))
  return feeds.get(page) ?? null
}

/** The feeds that an HTML page says that its site has. */
export function announcedFeeds(page: Page): SiteFeed[] {
  const found = selectAll(page, FEED_LINKS, wholePage(page)).flatMap(({ attribs }) => {
    const url = attribs.href ? page.webAddress(attribs.href) : null
    return url ? [[url, { url, title: oneLine(attribs.title ?? '').slice(0, 100) }] as const] : []
  })
  return [...new Map(found).values()].slice(0, MOST_ANNOUNCED)
}

/** The page as the HTML that it may be, whatever type the feed's old address is still sent with. */
export const asHtml = (page: Page): Page =>
  page.kind === 'html' ? page : new Page(page.url, page.source, 'html', page.encoding)

function notAFeed(page: Page): Problem {
  const { url, source } = page
  const other = announcedFeeds(asHtml(page)).find((feed) => feed.url !== url)
  const isHtml = /<(?:!doctype html|html|head|body|p|div|h1)[\s>]/i.test(source)
  const what = source.trim() ? (isHtml ? 'a web page' : 'something else') : 'an empty reply'
  return {
    code: 'not-a-feed',
    message: `${url} gives ${what}, not a feed or a sitemap.${other ? ` The page announces the feed ${other.url}` : ''}`,
    fix: other
      ? 'Make that the start address; the stored items stay.'
      : 'Find the feed’s new address on the site. If it has none now, ask for a suggestion for the site itself.',
    url,
  }
}

export function feedOrThrow(page: Page): Feed {
  const feed = feedOf(page)
  if (feed) return feed
  throw new ProblemError(notAFeed(page))
}

/** What is wrong with a feed that could be read all the same. */
export function faultsOf(page: Page): Problem[] {
  if (!feedOf(page)?.isCutOff) return []
  return [
    {
      code: 'feed-cut-off',
      message: `${page.url} breaks off in the middle, so only the entries that are whole were read.`,
      fix: 'Every scan reads it again. If it goes on, tell the site’s owner.',
      url: page.url,
    },
  ]
}

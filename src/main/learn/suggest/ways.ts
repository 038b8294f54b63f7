import { countsOf } from '../../../shared/counts'
import { closest } from '../../page/nodes'
import type { Page } from '../../page/page'
import { selectAll, selectOne } from '../../page/select'
import { wholePage } from '../../page/span'
import { fold } from '../../page/text'
import { siteOf } from '../../web/site'
import { namesOf } from '../records/survey'
import { pruningOf } from '../site/pruning'
import { depthOf, foldersAbove, isCalendarPage, isDatedAddress, isHome, pageKey, slugWordCount } from './addresses'
import type { Lead, Leads } from './leads'

const MOST_WAYS = 6
/** Only orders the links to try. What is found there decides. */
const NEWS_WORDS = new RegExp(
  `(?:^| )(?:${[
    'news blog weblog posts articles stories updates press announcements journal magazin aktuell nachrichten neuigkeiten',
    'meldungen actualit actus nouvelles noticia notícia novedades notizie novità nieuws nyhe uutiset ajankohtais',
    'aktualno aktualit novinky novosti hírek haber duyuru știri stiri berita новост новин блог стать νέα ειδήσεις חדשות',
    'أخبار الأخبار اخبار समाचार',
  ]
    .join(' ')
    .replaceAll(
      ' ',
      '|',
    )})(?!letter)|新闻|新聞|动态|资讯|公告|博客|ニュース|お知らせ|ブログ|뉴스|소식|공지|ข่าว|tin tức`,
)
const LANGUAGE_PAGE_LINKS = 12

/** Where a page that is only a doorway sends its reader: by a refresh, or into its frames. */
export function forwardOf(page: Page): string | null {
  const refresh = selectOne(page, 'meta[http-equiv=refresh i]', wholePage(page))?.attribs.content ?? ''
  const [, seconds, target] = /^\s*(\d+)[\d.]*\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)/i.exec(refresh) ?? []
  const frames = selectAll(page, 'frame[src]', wholePage(page))
  const frame = frames.find(({ attribs }) => /main|content|body/i.test(attribs.name ?? '')) ?? frames.at(-1)
  const url = page.webAddress(Number(seconds) <= 10 ? target : frame?.attribs.src)
  return url && pageKey(url) !== pageKey(page.url) ? url : null
}

function ranked(page: Page, weighed: [url: string, weight: number][]): string[] {
  const site = siteOf(page.url)
  const seen = new Set([pageKey(page.url)])
  return weighed
    .filter(([url, weight]) => weight > 0 && pruningOf(url, '', site) === null)
    .sort((a, b) => b[1] - a[1])
    .map(([url]) => url)
    .filter((url) => !seen.has(pageKey(url)) && seen.add(pageKey(url)))
    .slice(0, MOST_WAYS)
}

const speaksOfNews = ({ text, url }: Lead) =>
  (text.length < 30 && NEWS_WORDS.test(fold(text))) ||
  (slugWordCount(url) <= 2 && NEWS_WORDS.test(fold(pageKey(url).split('/').at(-1) ?? '')))

/** From a page with no news of its own: the folders that its stories and feeds are in, then its menu. */
export function waysDown({ page, all, survey }: Leads, feedUrls: string[]): string[] {
  const stories = all.filter(({ url, mayBeStory }) => mayBeStory && (isDatedAddress(url) || slugWordCount(url) > 3))
  const storyFolders = countsOf(stories.flatMap(({ url }) => foldersAbove(url).map(pageKey)))
  const feedFolders = new Set(feedUrls.flatMap((url) => foldersAbove(url).slice(0, 1).map(pageKey)))
  const weightOf = (lead: Lead) => {
    const { url, key, anchors } = lead
    if (isHome(url)) return depthOf(url) > 0 && all.length <= LANGUAGE_PAGE_LINKS ? 2 : 0
    const isInMenu = anchors.some(({ element }) => survey.of(element).prominence < 1) || all.length < 30
    const evidence = (storyFolders.has(key) ? 3 : 0) + (feedFolders.has(key) ? 4 : 0) + (speaksOfNews(lead) ? 3 : 0)
    return (evidence + (isInMenu && depthOf(url) <= 2 ? 0.5 : 0)) / (1 + depthOf(url) / 10)
  }
  const translations = all.length === 0 ? selectAll(page, 'link[rel=alternate][hreflang]', wholePage(page)) : []
  return ranked(page, [
    ...all.map((lead): [string, number] => [lead.url, weightOf(lead)]),
    ...translations
      .flatMap(({ attribs }) => page.webAddress(attribs.href) ?? [])
      .map((url): [string, number] => [url, 1]),
  ])
}

/** From an article: its breadcrumbs, the folders above it, the news in its menu, and the front page. */
export function waysUp({ page, all }: Leads): string[] {
  const folders = foldersAbove(page.url).filter((url) => !isCalendarPage(url))
  const above = new Set(folders.map(pageKey))
  const isCrumb = ({ anchors }: Lead) =>
    anchors.some(({ element }) => closest(element, (each) => /crumb/i.test(namesOf(each) + each.attribs['aria-label'])))
  const weightOf = (lead: Lead) => {
    if (isHome(lead.url)) return above.has(lead.key) ? 2 + depthOf(lead.url) / 10 : 0
    if (isCalendarPage(lead.url)) return 0
    return above.has(lead.key) || isCrumb(lead) ? 4 + depthOf(lead.url) / 10 : speaksOfNews(lead) ? 1.5 : 0
  }
  return ranked(page, [
    ...all.map((lead): [string, number] => [lead.url, weightOf(lead)]),
    ...folders.map((url): [string, number] => [url, isHome(url) ? 2 : 2.5]),
  ])
}

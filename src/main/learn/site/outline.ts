import { cleanAddress } from '../../extract/address'
import { articleLikeness, findArticleParts } from '../../extract/automatic/parts'
import { contextOf, type Settings } from '../../extract/context'
import { hrefOf, isLink } from '../../extract/main-link'
import { type Element, parentElement } from '../../page/nodes'
import type { Page } from '../../page/page'
import { spanOf } from '../../page/span'
import { tagSet, UNREAD } from '../../page/tags'
import { lineOf } from '../../page/text'
import { findRegions } from '../records'

export interface OutlineLink {
  url: string
  words: string
  /** It is in the page's menus and nowhere else. */
  isInMenu: boolean
  /** It is a heading, or the headline of a record in one of the page's main lists. */
  isRecord: boolean
}

/** What the site map keeps of a page. Plain data. */
export interface Outline {
  url: string
  title: string
  links: OutlineLink[]
  notHttpCount: number
  tagPaths: string[]
  articleLikeness: number
  isDated: boolean
  /** It has a `rel=next` link. */
  declaresNext: boolean
}

const MOST_LINKS = 5000
const MOST_TAG_PATHS = 1000
const MOST_WORDS_LENGTH = 200
/** What a writer puts into a text, which says nothing of the template around it. */
const PROSE =
  tagSet(`p pre code blockquote figure figcaption table ul ol li dl dt dd h2 h3 h4 h5 h6 a b i u s em strong sup
  sub small span br hr img picture font center div`)
const CLOSED = tagSet('pre code figure blockquote')

const classesOf = ({ attribs }: Element) => attribs.class?.replace(/\d+/g, '0').match(/\S+/g)?.slice(0, 12) ?? []

/** The last two steps of the path to each element, once for each of its classes. */
export function tagPathsOf({ tree: { elements } }: Page): string[] {
  const paths = new Set<string>()
  const labels: string[] = []
  let skipsUpTo = 0
  for (const element of elements) {
    const { name, id, attribs } = element
    if (name === 'meta' && attribs.property === 'og:type') paths.add(`og:${attribs.content}`)
    if (element.start < skipsUpTo || paths.size >= MOST_TAG_PATHS) continue
    if (UNREAD.has(name) || CLOSED.has(name)) {
      skipsUpTo = element.end
      continue
    }
    const above = labels[parentElement(element)?.id ?? -1] ?? ''
    const ownId = attribs.id && !/^(?:h\d|a)$/.test(name) ? [`#${attribs.id.replace(/\d+/g, '0')}`] : []
    const names = [...classesOf(element), ...ownId]
    const isProse = names.length === 0 && PROSE.has(name)
    labels[id] = isProse ? above : name === 'body' ? name : `${name}.${names[0] ?? ''}`
    if (!isProse) for (const each of names.length > 0 ? names : ['']) paths.add(`${above}>${name}.${each}`)
  }
  return [...paths]
}

/** A route goes too: without scripts, every route is the same page. */
const plainAddress = (url: string, { ignoreParams }: Settings) => cleanAddress(url, ignoreParams).replace(/#.*/s, '')

function linksOf(page: Page, settings: Settings): Pick<Outline, 'links' | 'notHttpCount'> {
  const mainRegions = findRegions(page).filter(({ isMain }) => isMain)
  const headlines = new Set(mainRegions.flatMap(({ entries }) => entries.map(({ headline }) => headline)))
  const links = new Map<string, OutlineLink>()
  let [menuEnd, headingEnd, notHttpCount] = [0, 0, 0]
  for (const element of page.tree.elements) {
    if (element.name === 'nav' || element.attribs.role === 'navigation') menuEnd = Math.max(menuEnd, element.end)
    if (/^h[1-3]$/.test(element.name)) headingEnd = element.end
    if (!isLink(element) && element.name !== 'frame') continue
    const address = page.webAddress(hrefOf(element))
    if (!address) notHttpCount++
    if (!address || links.size >= MOST_LINKS) continue
    const url = plainAddress(address, settings)
    const [known, isInMenu] = [links.get(url), element.start < menuEnd]
    const isRecord = (headlines.has(element) || element.start < headingEnd) && !isInMenu
    links.set(url, {
      url,
      words: (!isRecord && known?.words) || lineOf(page, spanOf(element)).slice(0, MOST_WORDS_LENGTH),
      isInMenu: isInMenu && (known?.isInMenu ?? true),
      isRecord: isRecord || (known?.isRecord ?? false),
    })
  }
  return { links: [...links.values()], notHttpCount }
}

export function outlineOf(page: Page, settings: Settings): Outline {
  const title = page.tree.elements.find(({ name }) => name === 'title')
  return {
    url: plainAddress(page.url, settings),
    title: title ? lineOf(page, spanOf(title)).slice(0, MOST_WORDS_LENGTH) : '',
    ...linksOf(page, settings),
    tagPaths: tagPathsOf(page),
    articleLikeness: articleLikeness(page),
    declaresNext: page.tree.elements.some(
      ({ attribs }) => attribs.href && /(?:^|\s)next(?:\s|$)/.test(attribs.rel ?? ''),
    ),
    isDated: findArticleParts(page, contextOf(page, settings, {}).dates).published !== undefined,
  }
}

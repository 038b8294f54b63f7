import { withoutWww } from '../../../shared/address'
import { parentElement } from '../../page/nodes'
import { spanOf } from '../../page/span'
import { lineOf, squeezed } from '../../page/text'
import { closestBox, isAnchor } from './outline'
import { isBanner } from './roles'
import type { Survey } from './survey'

/** The titles that a page gives for machines, without the site's name. */
export interface DeclaredTitles {
  /** From Open Graph, JSON-LD and the like, which are meant to name the article alone. */
  stated: string[]
  /** From `<title>`. */
  tab: string | undefined
  /** The whole of `<title>`. */
  wholeTab: string | undefined
  isSiteName(text: string): boolean
}

const SEPARATOR = /( (?:[·•»«–—/~<>-]|::|--) | ?[|｜ㅣ] ?|(?<=[\u2e80-\ud7a3])[_-](?=[\u2e80-\ud7a3])|: )/
const LONGEST_TITLE = 800
const FIRST_BOXES = 300
const FIRST_LINKS = 8

function siteNamesOf(survey: Survey): Set<string> {
  const { meta, article, site } = survey.metadata
  const stated = [...meta('og:site_name', 'application-name'), ...article('publisher'), ...site('name')]
  const host = withoutWww(URL.parse(survey.page.url)?.hostname ?? '')
  const logos = survey.boxes
    .slice(0, FIRST_BOXES)
    .filter((box) => isAnchor(box) && box.length > 0 && box.length < 80)
    .slice(0, FIRST_LINKS)
    .filter(({ element }) => survey.destinationOf(element) === 'home')
    .map((box) => survey.lineOf(box))
  const headings = survey.boxes.filter(({ element, length }) => element.name === 'h1' && length < 400).slice(0, 3)
  // Some templates put each page's own title there, which then heads the page outside its banner.
  const isOwnTitle = (name: string) =>
    name === meta('og:title')[0]?.text &&
    headings.some((box) => !box.linkLength && !closestBox(box, isBanner) && survey.lineOf(box) === name)
  const names = [
    ...stated
      .slice(0, 10)
      .map(({ text }) => text)
      .filter((name) => !isOwnTitle(name)),
    host,
    ...host.split('.').slice(0, -1),
    ...logos,
  ]
  return new Set(names.map(squeezed).filter(Boolean))
}

/** Cuts the site's name from the start, or from the end with whatever follows it. */
function withoutSiteName(title: string, isSiteName: (text: string) => boolean): string {
  const parts = title.split(SEPARATOR)
  for (let at = 1; at < parts.length; at += 2) {
    const [before, after] = [parts.slice(0, at).join(''), parts.slice(at + 1).join('')]
    if (after && isSiteName(before)) return after
    if (before && parts[at] !== ': ' && [after, parts[at + 1] ?? ''].some(isSiteName)) return before
  }
  return title
}

/** Whether a title is this text, alone or with other parts beyond a separator. */
export function hasPart(title: string, text: string): boolean {
  if (title === text) return true
  const [parts, wanted] = [title.split(SEPARATOR).map(squeezed), squeezed(text)]
  return parts.some((_, from) => {
    let joined = ''
    for (let at = from; at < parts.length && joined.length < wanted.length; at++) joined += parts[at]
    return joined === wanted
  })
}

/** With no name to go by, a few words after the last mark are taken for the site's. */
export function withoutShortTail(title: string, marks: RegExp): string {
  const parts = title.split(SEPARATOR)
  const [head, mark = '', tail = ''] = [parts.slice(0, -2).join(''), ...parts.slice(-2)]
  return marks.test(mark) && tail.length < head.length && tail.split(' ').length <= 4 ? head : title
}

export function declaredTitles(survey: Survey): DeclaredTitles {
  const { page, metadata } = survey
  const siteNames = siteNamesOf(survey)
  const isSiteName = (text: string) => siteNames.has(squeezed(text))
  const cleaned = (title = '') => {
    const text = withoutSiteName(title.slice(0, LONGEST_TITLE), isSiteName)
    return text && !isSiteName(text) ? [text] : []
  }
  const element = page.tree.elements.find((each) => each.name === 'title' && parentElement(each)?.name !== 'svg')
  const wholeTab = (element && lineOf(page, spanOf(element))) || undefined
  const [graph, linked, card] = [
    metadata.meta('og:title'),
    metadata.article('headline'),
    metadata.meta('twitter:title'),
  ]
  const stated = [graph[0] ?? card[0], linked[0]].flatMap((each) => cleaned(each?.text))
  return { stated, tab: cleaned(wholeTab)[0], wholeTab, isSiteName }
}

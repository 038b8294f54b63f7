import { domainToUnicode } from 'node:url'
import { parse } from 'tldts'
import { withoutWww } from '../../../shared/address'
import { idProblem } from '../../../shared/source/id'
import { decoded } from '../../extract/address'
import type { Page } from '../../page/page'
import { selectOne } from '../../page/select'
import { spanOf, wholePage } from '../../page/span'
import { fold, lineOf, oneLine } from '../../page/text'
import { isHome } from './addresses'

export interface Names {
  id: string
  title: string
}

const SEPARATOR = /\s+(?:[|·•»«›–—-]|::)\s+|\s*[｜|]\s*/
const MOST_TITLE_LENGTH = 80
const MOST_ID_LENGTH = 48

// An emoji leaves its variation selector behind, which nobody could see or type.
const slugOf = (text: string) =>
  [...fold(text.replace(/\p{Default_Ignorable_Code_Point}/gu, '')).replaceAll(' ', '-')]
    .slice(0, MOST_ID_LENGTH)
    .join('')
    .replace(/-$/, '')
const folderOf = (url: string) =>
  isHome(url)
    ? ''
    : (decoded(new URL(url).pathname)
        .replace(/(?:\/index)?\.\w+$/, '')
        .match(/[^/]+/g)
        ?.at(-1) ?? '')

/** The names of a source by its address alone. */
export function namesOfAddress(url: string, siteName?: string): Names {
  const host = withoutWww(domainToUnicode(new URL(url).hostname))
  const { domainWithoutSuffix, subdomain } = parse(host, { allowPrivateDomains: true })
  const site = domainWithoutSuffix ? `${domainWithoutSuffix} ${subdomain ?? ''}` : (siteName ?? host)
  const id = slugOf(`${site} ${folderOf(url)}`)
  return { id: idProblem(id) ? 'site' : id, title: host }
}

/** A feed's address is often that of a service with many, so its title names it where it has one. */
export function namesOfFeed(url: string, title = ''): Names {
  const [ofSite, id] = [namesOfAddress(new URL(url).origin), slugOf(title)]
  return { id: idProblem(id) ? ofSite.id : id, title: [...title].slice(0, MOST_TITLE_LENGTH).join('') || ofSite.title }
}

/** The site's name, and the section's where the page is one. */
export function siteNameOf(page: Page): { site: string; section: string } {
  const element = selectOne(page, 'title:not(svg title)', wholePage(page))
  const parts = (element ? lineOf(page, spanOf(element)) : '').split(SEPARATOR).filter(fold)
  const meta = selectOne(page, 'meta[property="og:site_name"], meta[name=application-name]', wholePage(page))
  const host = fold(new URL(page.url).hostname).replaceAll(' ', '')
  const homeLink = page.tree.elements
    .filter(({ name, attribs }) => name === 'a' && isHome(page.webAddress(attribs.href) ?? 'http://a/a'))
    .slice(0, 3)
    .map((link) => fold(lineOf(page, spanOf(link))))
  const named = parts.filter((part) => !/^home(?: ?page)?$/i.test(part))
  const folder = fold(folderOf(page.url))
  const namesFolder = (part: string) =>
    folder !== '' && fold(part).startsWith(folder) && part.length < folder.length + 10
  const site =
    oneLine(meta?.attribs.content ?? '') ||
    (named.find((part) => host.includes(fold(part).replaceAll(' ', '')) || homeLink.includes(fold(part))) ??
      named.filter((part) => !namesFolder(part)).at(isHome(page.url) ? 0 : -1) ??
      '')
  const section = isHome(page.url) ? undefined : named.find((part) => !site || !fold(part).includes(fold(site)))
  return { site, section: section ?? '' }
}

export function namesOfListing(page: Page): Names {
  const { site, section } = siteNameOf(page)
  const { id, title: host } = namesOfAddress(page.url, site || undefined)
  const name = site || host
  const whole = section ? `${name}: ${section}` : name
  const letters = [...(whole.length > MOST_TITLE_LENGTH ? name : whole)]
  return { id, title: letters.slice(0, MOST_TITLE_LENGTH).join('') + (letters.length > MOST_TITLE_LENGTH ? '…' : '') }
}

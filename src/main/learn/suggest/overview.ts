import { shareOf } from '../../../shared/counts'
import type { CandidateList, SiteFeed } from '../../../shared/suggestion'
import { looksPermanent } from '../../extract/address'
import { articleLikeness } from '../../extract/automatic/parts'
import { dateOfEntry } from '../../extract/automatic/record'
import { contextOf, type Settings } from '../../extract/context'
import type { DateContext } from '../../extract/dates/read-date'
import { announcedFeeds } from '../../extract/feeds/read'
import type { Page } from '../../page/page'
import type { Span } from '../../page/span'
import { formOf, isDatedAddress, isHome, isIndexPage, pageKey } from './addresses'
import type { Teaser } from './blocks'
import { isJsonReply } from './data/holders'
import { sampleOrder } from './kin'
import { apartFrom, type List, listingOf } from './lists'
import { type Names, namesOfListing } from './names'
import { firstAddressOf, nextAddressOf } from './pager'
import { hasScripts, isLoginPage, isShell } from './shell'
import { forwardOf, waysDown, waysUp } from './ways'

export interface ListOutline extends Pick<List, 'isDated' | 'isSound' | 'score'> {
  about: CandidateList
  /** The addresses to read, the most telling first. None where the records themselves are the items. */
  samples: string[]
  /** The forms of its addresses. */
  forms: string[]
}

/** What one page offers. Plain data. */
export interface Overview extends Names {
  url: string
  /** `empty` has next to no text until scripts have run, and `data` is a JSON reply. */
  nature: 'home' | 'article' | 'empty' | 'data' | 'other'
  hasScripts: boolean
  isLoginPage: boolean
  /** The form of its own address. */
  form: string
  lists: ListOutline[]
  /** The same lists as they are offered by name, each without the others' links. */
  choices: ListOutline[]
  next: string | null
  /** The first page of its listing, where it is a later one. */
  first: string | null
  /** Where the page sends its reader at once. */
  forward: string | null
  /** Other pages that may have a list, the likeliest first. */
  ways: string[]
  feeds: SiteFeed[]
}

/** This many samples show whether a list leads to articles. */
export const PROBE_COUNT = 3
const MOST_SAMPLE_ADDRESSES = 20

/** Whether a list is what its page is for, rather than an article's related links, its sections or its comments. */
function isPurposeOf(page: Page, list: List, dates: DateContext): boolean {
  if (!list.isSound) return false
  if (list.kind === 'records') {
    const isPost = (record: Span) => dateOfEntry(page, record, undefined, dates)
    return list.textShare >= 0.6 && shareOf(list.region.records.slice(0, PROBE_COUNT * 2), isPost) > 0.6
  }
  const isBelow = ({ lead }: Teaser) => lead.key.startsWith(`${pageKey(page.url).replace(/\.\w+$/, '')}/`)
  const { key, mark } = formOf(page.url)
  const isOneOfThem = mark !== 'none' && list.block.teasers.some(({ lead }) => lead.form.key === key)
  const isSection = !looksPermanent(page.url) && !isOneOfThem && list.textShare > 0.1
  return list.textShare >= 0.6 || isSection || shareOf(list.block.teasers, isBelow) > 0.5
}

function natureOf(page: Page, lists: List[], dates: DateContext): Overview['nature'] {
  if (isJsonReply(page)) return 'data'
  if (isShell(page)) return 'empty'
  if (isHome(page.url)) return 'home'
  const isListing = isIndexPage(page.url) || lists.some((list) => isPurposeOf(page, list, dates))
  return !isListing && articleLikeness(page) >= (isDatedAddress(page.url) ? 0.2 : 0.5) ? 'article' : 'other'
}

function outlineOf(list: List): ListOutline {
  const { about, isDated, isSound, score } = list
  const leads = list.kind === 'links' ? sampleOrder(list.kin, PROBE_COUNT).slice(0, MOST_SAMPLE_ADDRESSES) : []
  const forms = [...new Set(leads.map(({ form }) => form.key))]
  return { about, isDated, isSound, score, samples: leads.map(({ url }) => url), forms }
}

export function overviewOf(page: Page, settings: Settings): Overview {
  const { leads, lists } = listingOf(page)
  const [feeds, nature] = [announcedFeeds(page), natureOf(page, lists, contextOf(page, settings, {}).dates)]
  const feedUrls = feeds.map(({ url }) => url)
  return {
    ...namesOfListing(page),
    url: page.url,
    nature,
    hasScripts: hasScripts(page),
    isLoginPage: isLoginPage(page) && !lists.some(({ isSound }) => isSound),
    form: formOf(page.url).key,
    lists: lists.map(outlineOf),
    choices: lists.map((list) => outlineOf(apartFrom(lists, list))),
    next: nextAddressOf(leads),
    first: firstAddressOf(leads),
    forward: forwardOf(page),
    ways: nature === 'article' ? waysUp(leads) : waysDown(leads, feedUrls),
    feeds,
  }
}

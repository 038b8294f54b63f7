import { type Problem, ProblemError } from '../../../shared/problem'
import type { Settings } from '../../extract/context'
import { decodePage, type PageBytes } from '../../page/page'
import { leadsOf } from './leads'
import { draftOfLinks } from './links-draft'
import { apartFrom, listingOf } from './lists'
import { needsScripts, unknownList, warning } from './problems'
import { draftOfRecords } from './records-draft'
import type { Draft } from './review'
import type { Fetched } from './samples'
import { isShell } from './shell'

export interface Evidence {
  listing: PageBytes
  listId: string
  /** The operator chose the list, so no other joins it. */
  isNamed?: boolean
  /** The listing's next page. */
  second?: PageBytes
  samples: Fetched[]
  settings: Settings
}

/** The source for one of a page's lists. Throws the reason where there is no sound one. */
export function draftOf({ listing, listId, isNamed, second, samples, settings }: Evidence): Draft {
  const { leads, lists } = listingOf(decodePage(listing, settings.encoding))
  const found = lists.find(({ about }) => about.id === listId)
  if (!found) throw new ProblemError(unknownList(listing.url, listId))
  const list = isNamed ? apartFrom(lists, found) : found
  const shells = samples.filter((each) => 'bytes' in each && isShell(decodePage(each.bytes, settings.encoding)))
  if (shells[0] && shells.length > samples.length / 2) throw new ProblemError(needsScripts(shells[0].url))
  const onward = second && leadsOf(decodePage(second, settings.encoding))
  const region = list.kind === 'records' ? list.region : list.block.region
  const ofRecords = () => region && draftOfRecords(leads, onward, { region, label: list.about.label }, settings)
  const draft = list.kind === 'links' ? draftOfLinks(leads, onward, list, samples, settings) : ofRecords()
  if (draft && 'source' in draft) return draft

  // Where the pages behind a list are closed to us, its entries still make a feed.
  const isClosed = samples.length > 0 && samples.every((each) => 'problem' in each && each.problem.code !== 'throttled')
  const entries = isClosed && list.isSound && region?.isMain ? ofRecords() : undefined
  if (!draft || !entries || !('source' in entries)) throw new ProblemError(draft ?? unknownList(listing.url, listId))
  return { ...entries, warnings: [listingOnly(draft), ...entries.warnings] }
}

const listingOnly = ({ message }: Problem) =>
  warning(
    'listing-only',
    `${message} The items hold only what the listing says.`,
    'If the site wants a login, record it in the workbench and add a step.',
  )

import { closingExtractOf, sideExtractsOf } from '../../../shared/source/script'
import type { PendingPage } from '../../store/pages'
import { isStart } from '../frontier'
import type { Listings } from '../paging/listings'
import type { Role } from '../role'
import type { Tally } from '../tally'
import type { Targets } from '../targets'
import type { Visit } from '../visit'
import { asOneTarget, type ExtractJob } from './extracts'

/** What an `extract` step reads, as a listing with a trail of its own. */
export interface ExtractList {
  place: PendingPage
  role: Role
  job: ExtractJob
}

interface Books {
  listings: Listings
  targets: Targets
  tally: Tally
}

const NO_VALIDATORS = { etag: null, lastModified: null }

export function extractListsOf(page: PendingPage, { owner }: Role, listings: Listings): ExtractList[] {
  return (isStart(page) ? sideExtractsOf(owner) : []).map(({ structure }, at) => {
    const place = { ...page, key: `${page.key} extract ${at + 1}` }
    const role = { owner, structure, isArticle: false }
    return { place, role, job: { structure, paging: listings.pagingOf(place, role) } }
  })
}

/** Stores what a script has extracted. Where the page has messages of its own they join those, which it returns. */
export function commitExtracts(
  books: Books,
  page: PendingPage,
  lists: ExtractList[],
  visit: Visit,
  nowMs: number,
): Visit {
  const { extracted = [] } = visit
  const owner = lists[0]?.role.owner
  if (!owner || !extracted[0] || visit.kind === 'failed') return visit
  for (const [at, { place, role, job }] of lists.entries()) {
    const { paged, failure } = extracted[at] ?? {}
    if (paged) books.listings.readMessages(place, role, job.paging, paged, failure)
    if (failure) books.tally.problems.push({ ...failure, url: page.url })
  }
  const targets = extracted.map(({ target }) => target)
  const partUrls = extracted.map(({ url }) => url)
  if (visit.kind === 'target' && (visit.target.mark === null || closingExtractOf(owner)))
    return { ...visit, target: asOneTarget([...targets, visit.target]), partUrls: [...visit.partUrls, ...partUrls] }
  // They count with the items of the path's last pages, and not with the first step's links.
  const place = { ...page, depth: owner.path.length - 1 }
  const messages = { url: extracted[0].url, validators: NO_VALIDATORS, target: asOneTarget(targets), partUrls }
  books.targets.commit(place, { kind: 'target', ...messages, problems: [] }, nowMs)
  return visit
}

import { z } from 'zod'
import type { ArchivedItem, Hit, SearchPage } from '../../../shared/archive'
import { LIMITS } from '../../../shared/limits'
import { ProblemError } from '../../../shared/problem'
import { sideTextsOf } from '../../analyze/search/entry'
import { Marker } from '../../analyze/search/marks'
import { parseQuery, type Term, termsOf } from '../../analyze/search/query'
import { snippetOf } from '../../analyze/search/snippet'
import type { Watch } from '../../store/archive/finder'
import type { Store } from '../../store/store'
import { type Rest, type Search, startOf, take } from './search-order'

const PAGE_ITEMS = 30
/** Of one item's copies, and of its versions. */
const MOST_LISTED = 100

const SEQS = z.array(z.int().positive()).max(LIMITS.rankedItems + LIMITS.rankedTitles)
const REST = z.object({
  ranked: SEQS,
  after: z.object({ seq: z.int().positive(), second: z.int().nonnegative() }).nullable(),
  skipped: SEQS,
})

function restOf(cursor: string): Rest {
  try {
    return REST.parse(JSON.parse(cursor))
  } catch {
    const problem = { code: 'wrong-call', message: '`after` is not the `next` of a page.', fix: 'Search again.' }
    throw new ProblemError(problem, 'wrong-input')
  }
}

export function hitsOf(store: Store, seqs: number[], terms: Term[]): Hit[] {
  const [inTitle, inText] = [new Marker(terms, 'title'), new Marker(terms)]
  return store.hits.rows(seqs).map((row) => {
    const { id, source, sourceTitle, link, title, published, language, copyOf, copies, hiddenReason } = row
    const snippet = snippetOf([...(row.text ? [row.text] : []), ...sideTextsOf(row)], inText, language)
    return {
      ...{ id, source, sourceTitle, link, published, firstSeen: new Date(row.firstSeenMs).toISOString() },
      ...{ title: title === null ? null : inTitle.marked(title, language), snippet },
      ...{ language, copyOf, copies, hiddenReason },
    }
  })
}

export function searchPage(store: Store, search: Search & { after?: string }, watch?: Watch): SearchPage {
  const { query, after } = search
  const from = after === undefined ? startOf(store, search, watch) : restOf(after)
  const { seqs, rest } = take(store, query, from, PAGE_ITEMS, watch)
  return { hits: hitsOf(store, seqs, termsOf(parseQuery(query.text))), next: rest && JSON.stringify(rest) }
}

/** An item can be read while the search beside it is half typed. */
function termsIfAny(text: string): Term[] {
  try {
    return termsOf(parseQuery(text))
  } catch (error) {
    if (error instanceof ProblemError) return []
    throw error
  }
}

export function archivedItem(store: Store, { id, text = '' }: { id: string; text?: string }): ArchivedItem {
  const seq = store.hits.seqOf(id)
  const seqs =
    seq === undefined ? [] : store.finder.among({ kind: 'standing', standings: ['shown', 'filtered'] }, [seq])
  const terms = termsIfAny(text)
  const [[item], [hit]] = [store.feeds.evenIfHidden(seqs), hitsOf(store, seqs, terms)]
  if (seq === undefined || !item || !hit) {
    const message = 'The archive does not hold this item. It may have been purged.'
    throw new ProblemError({ code: 'no-such-item', message, fix: 'Search again.' }, 'not-found')
  }
  return {
    item,
    hit,
    marks: new Marker(terms).marked(item.text?.slice(0, LIMITS.studiedChars) ?? '', hit.language).marks,
    copies: hitsOf(store, store.hits.copiesOf(seq, MOST_LISTED), []),
    versions: store.hits
      .versionsOf(seq, MOST_LISTED)
      .map(({ replacedMs, values }) => ({ replaced: new Date(replacedMs).toISOString(), values })),
    story: store.hits.storyOf(seq),
  }
}

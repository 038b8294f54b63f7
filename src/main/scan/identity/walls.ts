import { addressKey, looksPermanent } from '../../extract/address'
import { likeness, shareIn, wordsOf } from '../../extract/likeness'
import { fold } from '../../page/text'
import type { Items, StoredItem } from '../../store/items'
import type { Pages } from '../../store/pages'
import type { Article } from './articles'
import { isTwinsNewAddress } from './moves'
import { isStillThere, isWhollyDifferent, type Provenance } from './story'

/** A title that is only a small part of a headline may be the site's name. */
function announces(headline: string, title: string | null): boolean {
  const [said, shown] = [wordsOf(headline), wordsOf(title)]
  return likeness(said, shown) >= 0.75 || shareIn(said, shown) >= 0.75
}

/** The last part of an address, which stands for a headline where there is none. */
const nameIn = (url: string) =>
  addressKey(url)
    .replace(/\/index\.\w+$/, '')
    .replace(/^[^?]*\//, '')

/** Whether a page is at its twin's own address after all, rather than at a wall that both were sent to. */
function isSecondWayTo(twin: StoredItem, items: Items, article: Article, provenance: Provenance): boolean {
  const keyOf = (address: string) => addressKey(address, article.ignoreParams)
  const [shorter = '', longer = ''] = [twin.pageKey, provenance.pageKey].sort((a, b) => a.length - b.length)
  if (longer.startsWith(shorter) && /^[?&]/.test(longer.slice(shorter.length))) return true

  const isArticle = !article.reading.misses.some(({ field }) => field === 'title' || field === 'content')
  return [article.finalUrl, article.canonical].some((address) => {
    const key = address && keyOf(address)
    if (!key || !['url', 'claim'].some((kind) => items.byKey(`${kind}:${key}`)?.seq === twin.seq)) return false
    return (
      key === twin.pageKey || key === provenance.pageKey || (isArticle && looksPermanent(address.replace(/\?.*/, '')))
    )
  })
}

/**
 * Whether a page stands in for its article, as a consent or a login page does: links with different headlines gave
 * one title and text. `twin` is the item that was made of the same wall before that could be known.
 */
export function wallOf(
  items: Items,
  pages: Pages,
  article: Article,
  provenance: Provenance,
): { twin?: StoredItem } | null {
  const { mark, reading } = article
  const nameOf = (headline = '', url?: string | null) => headline || (article.isOfSitemap && url ? nameIn(url) : '')
  const headline = nameOf(article.headline, article.url)
  if (!mark || !headline || announces(headline, mark.title)) return null
  if (pages.isWall(mark.digest)) return {}

  const before = items.byKey(`url:${provenance.pageKey}`)
  const twin = items.byKey(`mark:${mark.digest}`)
  if (!twin) {
    // The link still announces the story that was here, and the page shows something else.
    const isReplaced = before && announces(headline, before.values.title) && isWhollyDifferent(before, reading)
    return isReplaced && before.notes.encoding === provenance.encoding && !isStillThere(before, reading) ? {} : null
  }
  const read = pages.readArticle(twin.configurator, twin.pageKey)
  const twinsHeadline = nameOf(read?.headline, read?.url)
  if (twin.pageKey === provenance.pageKey || !twinsHeadline || fold(twinsHeadline) === fold(headline)) return null
  if (isSecondWayTo(twin, items, article, provenance) || isTwinsNewAddress(twin, article)) return null
  return twin.updatedMs === null && !announces(twinsHeadline, mark.title) ? { twin } : {}
}

const ARTICLES_ASKED = 30
const FEWEST_ARTICLES = 10

/** For a page that shows nothing of its link's story: whether no rule vouches for it, on a site whose pages always do. */
export function isOutOfCharacter(pages: Pages, { reading }: Article, configurator: number): boolean {
  if (reading.byRule.includes('content')) return false
  const read = pages
    .readArticlesAfter({ configurator, key: '' }, ARTICLES_ASKED)
    .filter((each) => each.configurator === configurator && each.headline)
  return read.length >= FEWEST_ARTICLES && read.every(({ headline, title }) => announces(headline, title))
}

import { addressKey } from '../../extract/address'
import { isSameHeadline } from '../../extract/likeness'
import type { Reading } from '../../extract/reading'
import type { Mark } from '../../extract/target'
import { fold } from '../../page/text'
import type { Items, StoredItem } from '../../store/items'
import type { Pages } from '../../store/pages'
import { agrees, hasOtherId, isOnOtherDay, isSameStory, type Origin } from './story'
import type { Recognition } from './update'

/** A target that is one item. */
export interface Article {
  reading: Reading
  /** The link that led to it. */
  url: string
  headline: string
  finalUrl: string
  canonical: string | null
  mark: Mark | null
  ignoreParams?: string[]
}

export function recogniseArticle(items: Items, article: Article, origin: Origin): Recognition {
  const { reading, url, finalUrl, canonical, mark, ignoreParams } = article
  const keysOf = (addresses: (string | null)[]) => [
    ...new Set(addresses.flatMap((each) => (each ? addressKey(each, ignoreParams) : []))),
  ]
  const own = keysOf([url, finalUrl])
  const all = keysOf([url, finalUrl, canonical, reading.values.link])
  // A page may claim any address, so a claim is filed apart from the addresses that an item was really found at.
  const addressKeys = all.map((key) => `${own.includes(key) ? 'url' : 'claim'}:${key}`)
  const idKeys = reading.ownId === null ? [] : [`id:${reading.ownId}`]
  const markKeys = mark ? [`mark:${mark.digest}`] : []

  function first(keys: string[], isIt: (item: StoredItem) => boolean): StoredItem | undefined {
    for (const key of keys) {
      const item = items.byKey(key)
      if (item && !hasOtherId(item, reading, origin) && isIt(item)) return item
    }
    return undefined
  }

  const byId = first(idKeys, ({ notes }) => notes.idRule === origin.idRule || notes.ownId === reading.ownId)
  // An address that leads on to a new place, as `/latest` does, is no proof by itself.
  const leadsElsewhere = ({ values }: StoredItem) =>
    own.length > 1 && !keysOf([values.link]).some((key) => all.includes(key))
  const item =
    byId ??
    first([`url:${origin.pageKey}`], (known) =>
      leadsElsewhere(known) ? agrees(known, reading) : isSameStory(known, reading, origin, url),
    ) ??
    first(markKeys, (twin) => !isOnOtherDay(twin.notes, reading)) ??
    first(
      all.flatMap((key) => [`url:${key}`, `claim:${key}`]),
      (known) => agrees(known, reading),
    )
  return { reading, item, keys: [...idKeys, ...addressKeys, ...markKeys], hasOwnLink: true, hasMoved: !!byId }
}

/**
 * Whether a page stands in for its article, as a consent or a login page does: links with different headlines gave
 * one title and text. `twin` is the item that was made of the same wall before that could be known.
 */
export function wallOf(
  items: Items,
  pages: Pages,
  article: Article,
  origin: Origin,
  isNew: boolean,
): { twin?: StoredItem } | null {
  const { mark, headline } = article
  if (!mark || !headline || isSameHeadline(headline, mark.title)) return null
  if (pages.isWall(mark.digest)) return {}

  const before = items.byKey(`url:${origin.pageKey}`)
  const twin = items.byKey(`mark:${mark.digest}`)
  // The link still announces the story that was here, and the page shows something else.
  if (!twin) return isNew && before && isSameHeadline(headline, before.values.title) ? {} : null

  const twinsHeadline = pages.readArticle(twin.configurator, twin.pageKey)?.headline
  if (twin.seq === before?.seq || !twinsHeadline || fold(twinsHeadline) === fold(headline)) return null
  if (!isSameHeadline(twinsHeadline, mark.title)) return twin.updatedMs === null ? { twin } : {}
  // The other link announced this very page. If this one leads or points to its address, it is a second way there.
  const pointsAtTwin = [article.finalUrl, article.canonical].some(
    (address) => address && items.byKey(`url:${addressKey(address, article.ignoreParams)}`)?.seq === twin.seq,
  )
  return pointsAtTwin ? null : {}
}

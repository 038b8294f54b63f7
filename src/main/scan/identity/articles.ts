import { addressKey, looksPermanent } from '../../extract/address'
import type { Reading } from '../../extract/reading'
import type { Mark } from '../../extract/target'
import type { Items, StoredItem } from '../../store/items'
import { guidKeysOf, hasOtherGuid, itemWithGuid, mayBeEdit } from './guids'
import { hasMovedHere, nameKeyOf, wordingKeysOf } from './moves'
import { agrees, hasOtherId, isOnOtherDay, isSameStory, itemWithId, type Provenance } from './story'
import type { Recognition } from './update'

/** A target that is one item. */
export interface Article {
  reading: Reading
  /** The link that led to it. */
  url: string
  headline: string
  /** A sitemap gave the link, and so has no words for it. */
  isOfSitemap?: boolean
  finalUrl: string
  canonical: string | null
  mark: Mark | null
  ignoreParams?: string[]
  /** Whether this scan's listings link to the address with that key. */
  isListed(key: string): boolean
}

export function recogniseArticle(items: Items, article: Article, provenance: Provenance): Recognition {
  const { reading, url, headline, finalUrl, canonical, mark, ignoreParams } = article
  const keysOf = (addresses: (string | null)[]) => [
    ...new Set(addresses.flatMap((each) => (each ? addressKey(each, ignoreParams) : []))),
  ]
  const own = keysOf([url, finalUrl])
  const all = keysOf([url, finalUrl, canonical, reading.values.link])
  // A page may claim any address, so a claim is filed apart from the addresses that an item was really found at.
  const addressKeys = all.map((key) => `${own.includes(key) ? 'url' : 'claim'}:${key}`)
  const idKeys = reading.ownId === null ? [] : [`id:${reading.ownId}`]
  const markKeys = mark ? [`mark:${mark.digest}`] : []
  const wordingKeys = wordingKeysOf(reading.values)

  function first(keys: string[], isIt: (item: StoredItem) => boolean): StoredItem | undefined {
    for (const key of keys) {
      const item = items.byKey(key)
      if (item && !hasOtherId(item, reading, provenance) && isIt(item)) return item
    }
    return undefined
  }

  const byId = itemWithId(items, reading, provenance, false)
  // An address that leads on to a new place, as `/latest` does, is no proof by itself.
  const leadsElsewhere = ({ values }: StoredItem) =>
    own.length > 1 && !keysOf([values.link]).some((key) => all.includes(key))
  const hasLeftItsAddress = (known: StoredItem) =>
    known.hasArrived &&
    !article.isListed(known.pageKey) &&
    !keysOf([known.values.link]).some((key) => all.includes(key))
  // While the item's old address is listed too, that is another entry.
  const byGuid = [itemWithGuid(items, reading)].find(
    (known) => known && keysOf([known.values.link]).every((key) => all.includes(key) || !article.isListed(key)),
  )
  const isNextEntry = (known: StoredItem) => hasOtherGuid(known, reading) && !mayBeEdit(known, reading)
  const item =
    byId ??
    byGuid ??
    first([`url:${provenance.pageKey}`], (known) =>
      isNextEntry(known)
        ? agrees(known, reading)
        : leadsElsewhere(known)
          ? agrees(known, reading)
          : isSameStory(known, reading, provenance, looksPermanent(url)),
    ) ??
    first(markKeys, (twin) => !isOnOtherDay(twin.notes, reading)) ??
    first(
      all.flatMap((key) => [`url:${key}`, `claim:${key}`]),
      (known) => agrees(known, reading),
    ) ??
    first(
      [...new Set([...wordingKeys, ...nameKeyOf(headline)])],
      (known) => hasLeftItsAddress(known) && hasMovedHere(items, known, article, provenance),
    )
  const keys = [...idKeys, ...guidKeysOf(reading), ...addressKeys, ...markKeys, ...wordingKeys]
  return {
    reading,
    item,
    keys,
    hasOwnLink: true,
    place: 1,
    hasMoved: !!(byId ?? byGuid) || (!!item && hasLeftItsAddress(item)),
  }
}

import { counted } from '../../../shared/counted'
import { shareOf } from '../../../shared/counts'
import type { Problem } from '../../../shared/problem'
import type { Source } from '../../../shared/source/types'
import { addressKey, looksPermanent } from '../../extract/address'
import { isSameHeadline } from '../../extract/likeness'
import { formOf, isIndexPage } from '../../learn/suggest/addresses'
import { squeezed } from '../../page/text'
import type { StoredItem } from '../../store/items'
import type { StoredSource } from '../../store/sources'
import type { Store } from '../../store/store'
import type { Engine } from '../engine'
import { isOfArticles } from '../role'

export const STRAY_REASON = 'a listing or a standing page, unlike the source’s articles'

const PEER_COUNT = 20
const LEAST_PEERS = 3
const LEAST_NAME_LENGTH = 12
const LEAST_TEXT_LENGTH = 80
const LINK = /<a [^>]*>(.*?)<\/a>/gs

const formKeyOf = ({ values: { link } }: StoredItem) => (link ? formOf(link).key : '')
const isAtIndex = ({ values: { link } }: StoredItem) => !!link && isIndexPage(link)
const isUndated = ({ values }: StoredItem) => !values.published
const isBare = ({ values }: StoredItem) => (values.text?.length ?? 0) < LEAST_TEXT_LENGTH

function isMostlyLinks({ values: { content, text } }: StoredItem): boolean {
  const linked = [...(content ?? '').matchAll(LINK)].map(([, inner = '']) => inner.replace(/<[^>]*>/g, '')).join('')
  return linked.length > (text?.length ?? 0) / 2
}

/** Tells a page that is no article by the source's earlier ones. With an address like theirs, it takes more signs. */
function strayTest(peers: StoredItem[]): (item: StoredItem, headline: string) => boolean {
  const forms = new Set(peers.map(formKeyOf))
  const isRare = (sign: (item: StoredItem) => boolean) => shareOf(peers, sign) < 0.2
  const names = peers.map(({ values }) => squeezed(values.title)).filter(({ length }) => length >= LEAST_NAME_LENGTH)
  const namesOthers = ({ values }: StoredItem) => {
    const text = squeezed(values.text?.slice(0, 20_000))
    return names.filter((name) => name !== squeezed(values.title) && text.includes(name)).length > 1
  }
  const signs = [isMostlyLinks, isBare, isUndated, namesOthers].filter(isRare)
  const indexesAreRare = isRare(isAtIndex)
  return (item, headline) => {
    const { link, title, enclosure } = item.values
    // A feed's entry is an item by its site's own word.
    if (!link || enclosure || item.notes.guid !== undefined) return false
    // A video post is short and undated, yet is what its link says. So is a tag's page, but that is a list.
    const isVouchedFor = item.notes.byRule.includes('content') && isSameHeadline(headline, title)
    if (isVouchedFor && !isMostlyLinks(item) && !namesOthers(item)) return false
    const count = signs.filter((sign) => sign(item)).length
    if (forms.has(formKeyOf(item))) return count > 2 && !looksPermanent(link)
    return count > 1 || (indexesAreRare && isAtIndex(item))
  }
}

/** Deletes an item that no reader has seen, so that the next link to its page is followed. */
export function forget(store: Store, sourceKey: number, { ignoreParams }: Source, item: StoredItem): void {
  const pages = store.pagesOf(sourceKey)
  store.itemsOf(sourceKey).delete(item)
  pages.markUnread(item.configurator, item.pageKey)
  if (item.values.link) pages.markUnread(item.configurator, addressKey(item.values.link, ignoreParams))
}

/** Leaves what a step took to the one that replaces it. */
export function dropStrays(store: Store, sourceKey: number, source: Source, configurator: number): void {
  for (const item of store.itemsOf(sourceKey).outsideFeed(configurator, STRAY_REASON))
    forget(store, sourceKey, source, item)
}

/**
 * Keeps out of the feed what a scan has found that is unlike the source's articles, as the tag pages are that a step
 * takes after a redesign. They stay stored with the reason, so that nothing is lost by a mistake.
 */
export function holdStrays({ store, now }: Engine, sourceKey: number, source: Source): void {
  const [items, pages] = [store.itemsOf(sourceKey), store.pagesOf(sourceKey)]
  for (const configurator of source.configurators.keys()) {
    const waiting = isOfArticles(source, configurator) ? items.waiting(configurator) : []
    const peers =
      waiting.length > 0 ? items.latest(configurator, PEER_COUNT).filter(({ hasArrived }) => hasArrived) : []
    if (peers.length < LEAST_PEERS) continue
    const isStray = strayTest(peers)
    for (const item of waiting) {
      if (isStray(item, pages.readArticle(configurator, item.pageKey)?.headline ?? ''))
        items.update(item, { ...item, hiddenReason: STRAY_REASON }, now())
    }
  }
}

const straysOf = (store: Store, sourceKey: number, { configurators }: Source) =>
  configurators.flatMap((_, configurator) => store.itemsOf(sourceKey).outsideFeed(configurator, STRAY_REASON))

export function releaseStrays({ store, now }: Engine, sourceKey: number, source: Source): void {
  for (const item of straysOf(store, sourceKey, source))
    store.itemsOf(sourceKey).update(item, { ...item, hiddenReason: null }, now())
}

/** Stands for as long as any page is held. */
export function strayProblems(store: Store, { key, id }: StoredSource, source: Source): Problem[] {
  const strays = straysOf(store, key, source)
  const url = strays[0]?.values.link
  if (!url) return []
  return [
    {
      code: 'pages-held',
      message: `The path led to ${counted(strays.length, 'page')} unlike the source’s articles, such as ${url}, now kept out of the feed.`,
      fix: `If they are articles, “feedwright scan ${id} --refresh” lets them in. If not, narrow the step that leads there, which drops them.`,
      url,
    },
  ]
}

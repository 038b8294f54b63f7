import { decodeHTMLStrict } from 'entities/decode'
import { groupBy } from '../../../shared/group-by'
import { addressKey } from '../../extract/address'
import { attributeOf } from '../../extract/feeds/xml'
import { closest, type Element, parentElement } from '../../page/nodes'
import { decodePage } from '../../page/page'
import { oneLine } from '../../page/text'
import { addressOf, type ListEntry } from './address-list'

/** Readers put the feeds that are in no folder into this one. */
const NO_FOLDER = /^uncategori[sz]ed$/i

const isOutline = ({ name }: Element) => /^(?:\w+:)?outline$/i.test(name)
const read = (outline: Element, name: string) => oneLine(attributeOf(outline, name))
// Some readers escape a name twice.
const nameOf = (outline: Element) => oneLine(decodeHTMLStrict(read(outline, 'title') || read(outline, 'text')))

function addressesOf(outline: Element): { feed: string; site: string } {
  const url = read(outline, 'url')
  const isOfFeed = /^(?:rss|atom)$/i.test(read(outline, 'type'))
  return {
    feed: read(outline, 'xmlurl') || (isOfFeed ? url : ''),
    site: read(outline, 'htmlurl') || (isOfFeed ? '' : url),
  }
}

const hasAddress = (outline: Element) => Object.values(addressesOf(outline)).some(Boolean)
const addressIn = (written: string) => addressOf(written.replaceAll('&amp;', '&').replaceAll(' ', '%20'))

function foldersOf(outline: Element): string[] {
  const folder = closest(parentElement(outline), (each) => isOutline(each) && !hasAddress(each))
  if (!folder) return []
  // A mail program keeps each feed in a folder of the feed's own name.
  const isOwn = hasAddress(outline) && nameOf(folder) === nameOf(outline)
  return [...foldersOf(folder), isOwn ? '' : nameOf(folder)]
}

/** A category that begins with a slash is a path of folders. */
const categoriesOf = (outline: Element) =>
  read(outline, 'category')
    .split(',')
    .flatMap((category) => (category.trim().startsWith('/') ? category.split('/') : category))
    .map(oneLine)

/** A feed reader's subscriptions, with their folders and categories as tags. One that is in several folders comes once. */
export function readOpml(body: Uint8Array): ListEntry[] {
  const { source, tree } = decodePage({ url: 'about:blank', body, mediaType: 'text/xml', charset: null })
  let [line, counted] = [1, 0]
  const entries = tree.elements
    .filter((element) => isOutline(element) && hasAddress(element))
    .map((outline): ListEntry => {
      line += source.slice(counted, outline.start).split('\n').length - 1
      counted = outline.start
      const written = addressesOf(outline)
      const [feed, site] = [addressIn(written.feed), addressIn(written.site)]
      const tags = [...foldersOf(outline), ...categoriesOf(outline)].filter((tag) => tag && !NO_FOLDER.test(tag))
      const ofFeed = feed && { isFeed: true, siteAddress: site ?? undefined }
      return { line, address: feed ?? site, title: nameOf(outline) || undefined, tags, ...ofFeed }
    })
  return [...groupBy(entries, (entry) => (entry.address ? addressKey(entry.address) : entry)).values()].flatMap(
    (same) => same.slice(0, 1).map((first) => ({ ...first, tags: [...new Set(same.flatMap(({ tags }) => tags))] })),
  )
}

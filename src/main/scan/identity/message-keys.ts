import { groupBy } from '../../../shared/group-by'
import { addressKey, anchorOf, isSiteRoot, looksPermanent } from '../../extract/address'
import { digest } from '../../extract/digest'
import { shareIn, wordsOf } from '../../extract/likeness'
import type { Reading } from '../../extract/reading'
import { fold } from '../../page/text'
import { isOnOtherDay, isWhollyDifferent } from './story'

/** A message with the keys that tell it from the others on its page. */
export interface Message {
  reading: Reading
  /** Those of its own link, the most exact first. Empty if it has none. */
  linkKeys: string[]
  /** Its link names one story elsewhere for good, unlike `/latest` or a place on this page. */
  hasPermalink: boolean
  /** Of all that it says. */
  exactKey?: string
  /** Of its title, else its text, and its printed date. */
  titleKey?: string
}

export interface MessagePage {
  /** The key of the address that the path led to; the same for every page of a thread. */
  key: string
  /** Every address that is this page: a link to one of them is no message's own. */
  urls: string[]
  ignoreParams?: string[]
}

interface Mention {
  reading: Reading
  /** Its link's key and fragment. The key is empty for a link to the page itself. */
  address: string
  anchor: string
  exact: string
  titleKey: string
}

function mentionOf(reading: Reading, page: MessagePage, pageKeys: Set<string>): Mention {
  const { link, text, author, fields, image } = reading.values
  const key = link && !isSiteRoot(link) ? addressKey(link, page.ignoreParams) : ''
  const address = pageKeys.has(key) ? '' : key
  const printed = reading.date && !reading.date.isRelative ? fold(reading.date.printed) : ''
  // Signs stay: "C++" and "C#" are two jobs.
  const title = (reading.rawTitle ?? text ?? '').normalize('NFKC').toLowerCase()
  const exact = `exact:${digest(page.key, title, printed, text, author, fields, image?.replace(/\?.*/, ''), address)}`
  return {
    reading,
    address,
    anchor: link ? anchorOf(link) : '',
    exact,
    titleKey: `title:${digest(page.key, title, printed)}`,
  }
}

/** Whether two messages with one link are one item, rather than two that point at the same place. */
function sharesItem({ reading: a, anchor }: Mention, { reading: b, anchor: otherAnchor }: Mention): boolean {
  if ((anchor && otherAnchor && anchor !== otherAnchor) || a.ownId !== b.ownId || isOnOtherDay(a, b)) return false
  if (a.guid && b.guid && (a.values.title !== b.values.title || a.surroundings !== b.surroundings)) return false
  const hasOneText = !a.values.text || !b.values.text || a.values.text === b.values.text
  if (!a.values.title || !b.values.title) return hasOneText
  if (!looksPermanent(a.values.link ?? '')) return hasOneText && fold(a.values.title) === fold(b.values.title)
  const [first, second] = [wordsOf(a.values.title), wordsOf(b.values.title)]
  return Math.max(shareIn(first, second), shareIn(second, first)) >= (hasOneText ? 0.75 : 1)
}

/** Folds later mentions of an item, as in a "most read" box, into the first, whose gaps they fill. */
function withoutRepeats(
  mentions: Mention[],
  keyOf: (each: Mention) => string,
  isSame: (a: Mention, b: Mention) => boolean,
): Mention[] {
  const firsts = new Map<string, Mention>()
  return mentions.filter((mention) => {
    const key = keyOf(mention)
    const first = firsts.get(key)
    if (!first && key) firsts.set(key, mention)
    if (!first || !isSame(first, mention)) return true
    const given = Object.entries(first.reading.values).filter(([, value]) => value !== null)
    const values = { ...mention.reading.values, ...Object.fromEntries(given) }
    first.reading = { ...first.reading, values, date: first.reading.date ?? mention.reading.date }
    return false
  })
}

/** `sharedKeys` are title keys that several messages have, and that therefore name none. */
export function keyMessages(readings: Reading[], page: MessagePage): { messages: Message[]; sharedKeys: string[] } {
  const pageKeys = new Set(page.urls.map((url) => addressKey(url, page.ignoreParams)))
  let mentions = readings.map((reading) => mentionOf(reading, page, pageKeys))
  mentions = withoutRepeats(
    mentions,
    ({ reading }) => reading.ownId ?? '',
    (a, b) => !isWhollyDifferent(a.reading, b.reading),
  )
  mentions = withoutRepeats(mentions, ({ address }) => address, sharesItem)
  // What the rules leave out may be all that tells two rows apart.
  const wholeOf = ({ exact, anchor, reading }: Mention) =>
    `exact:${digest(exact, anchor, reading.ownId, reading.surroundings)}`
  mentions = withoutRepeats(mentions, wholeOf, () => true)

  const placeOf = ({ address, anchor }: Mention) => anchor && `${address || page.key}${anchor}`
  const uses = groupBy(
    mentions.flatMap((each) => [each.address, placeOf(each), each.exact, each.titleKey]),
    (key) => key,
  )
  const ifUnique = (key: string) => (key && uses.get(key)?.length === 1 ? key : undefined)
  const messages = mentions.map((mention): Message => {
    const { reading, address, exact, titleKey } = mention
    return {
      reading,
      linkKeys: [placeOf(mention), address].flatMap((key) => (ifUnique(key) ? `url:${key}` : [])),
      hasPermalink: !!address && looksPermanent(reading.values.link ?? ''),
      exactKey: ifUnique(exact) ?? wholeOf(mention),
      titleKey: ifUnique(titleKey),
    }
  })
  return {
    messages,
    sharedKeys: [...new Set(mentions.map(({ titleKey }) => titleKey).filter((key) => !ifUnique(key)))],
  }
}

import { addressKey, anchorOf, isSiteRoot, looksPermanent } from '../../extract/address'
import { isSameHeadline } from '../../extract/likeness'
import { digest, type Reading } from '../../extract/reading'
import { fold } from '../../page/text'
import { isOnOtherDay } from './story'

/** A message with the keys that tell it from the others on its page. */
export interface Message {
  reading: Reading
  /** Later mentions of the same item on the page, as in a "most read" box. */
  repeats: Reading[]
  idKey?: string
  /** Those of its own link, the most exact first. Empty if it has none. */
  linkKeys: string[]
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

function groupBy<T>(list: T[], keyOf: (entry: T) => string | undefined): Map<string, T[]> {
  const groups = new Map<string, T[]>()
  for (const entry of list) {
    const key = keyOf(entry)
    if (key !== undefined) (groups.get(key) ?? groups.set(key, []).get(key))?.push(entry)
  }
  return groups
}

/** Whether two messages with one link are one item, rather than two that point at the same place. */
function isRepeat(a: Reading, b: Reading): boolean {
  if (a.ownId !== b.ownId || isOnOtherDay(a, b)) return false
  const [textA, textB] = [a.values.text, b.values.text]
  if (!a.values.title || !b.values.title) return !textA || !textB || textA === textB
  if (looksPermanent(a.values.link ?? '')) return isSameHeadline(a.values.title, b.values.title)
  return fold(a.values.title) === fold(b.values.title) && (!textA || !textB || textA === textB)
}

/** `sharedKeys` are title keys that several messages have, and that therefore name none. */
export function keyMessages(readings: Reading[], page: MessagePage): { messages: Message[]; sharedKeys: string[] } {
  const pageKeys = new Set(page.urls.map((url) => addressKey(url, page.ignoreParams)))
  const described = readings.map((reading) => {
    const { link, text, author, fields } = reading.values
    const bare = link ? addressKey(link, page.ignoreParams) : ''
    const anchor = link ? anchorOf(link) : ''
    const isPage = !link || pageKeys.has(bare) || isSiteRoot(link)
    const printed = reading.date && !reading.date.isRelative ? fold(reading.date.printed) : ''
    const title = fold(reading.rawTitle ?? text ?? '')
    const exact = `exact:${digest(page.key, title, printed, text, author, fields, isPage ? '' : bare)}`
    return { reading, bare, anchor, isPage, exact, titleKey: `title:${digest(page.key, title, printed)}` }
  })
  type Described = (typeof described)[number]

  const repeatsOf = new Map<Described, Reading[]>()
  const isMention = new Set<Described>()
  function foldRepeats(
    keyOf: (each: Described) => string | undefined,
    isSame: (a: Described, b: Described) => boolean,
  ): void {
    for (const [first, ...rest] of groupBy(
      described.filter((each) => !isMention.has(each)),
      keyOf,
    ).values()) {
      for (const each of first ? rest.filter((other) => isSame(first, other)) : []) {
        isMention.add(each)
        if (first) repeatsOf.set(first, [...(repeatsOf.get(first) ?? []), each.reading].slice(0, 5))
      }
    }
  }
  foldRepeats(
    ({ reading }) => reading.ownId ?? undefined,
    () => true,
  )
  foldRepeats(
    ({ exact, anchor, reading }) => `${exact} ${anchor} ${reading.ownId}`,
    () => true,
  )
  foldRepeats(
    ({ isPage, bare }) => (isPage ? undefined : bare),
    (a, b) => (a.anchor === b.anchor || !a.anchor || !b.anchor) && isRepeat(a.reading, b.reading),
  )

  const distinct = described.filter((each) => !isMention.has(each))
  const counts = groupBy(
    distinct.flatMap(({ bare, anchor, exact, titleKey }) => [bare, anchor && bare + anchor, exact, titleKey]),
    (key) => key,
  )
  const ifUnique = (key: string) => (counts.get(key)?.length === 1 ? key : undefined)
  const messages = distinct.map((each): Message => {
    const { reading, bare, anchor, isPage, exact, titleKey } = each
    const links = [anchor && ifUnique(bare + anchor), !isPage && ifUnique(bare)]
    return {
      reading,
      repeats: repeatsOf.get(each) ?? [],
      idKey: reading.ownId === null ? undefined : `id:${reading.ownId}`,
      linkKeys: links.flatMap((key) => (key ? `url:${key}` : [])),
      exactKey: ifUnique(exact),
      titleKey: ifUnique(titleKey),
    }
  })
  return {
    messages,
    sharedKeys: [...new Set(distinct.map(({ titleKey }) => titleKey).filter((key) => !ifUnique(key)))],
  }
}

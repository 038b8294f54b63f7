import { addressKey, anchorOf } from '../../extract/address'
import type { Reading } from '../../extract/reading'
import type { Items, StoredItem } from '../../store/items'
import { findEdits } from './edits'
import { keyMessages, type Message, type MessagePage } from './message-keys'
import { agrees, hasNewRules, hasOtherId, isSameStory, isStillThere, type Origin } from './story'
import { fillFrom, type Kept, keep } from './update'

/** Whether an item that one of the message's link keys found is that message. */
function isAtLink(item: StoredItem, { reading }: Message, origin: Origin): boolean {
  const link = reading.values.link ?? ''
  const [anchor, oldAnchor] = [link, item.values.link].map((each) => (each ? anchorOf(each) : ''))
  return anchor && oldAnchor && anchor !== oldAnchor ? agrees(item, reading) : isSameStory(item, reading, origin, link)
}

/** Two messages with different links of their own are one only if the site moved it, or the rules changed. */
function mayBeOne(item: StoredItem, { reading, linkKeys }: Message, origin: Origin): boolean {
  if (hasOtherId(item, reading, origin)) return false
  const [old, now] = [item.values, reading.values]
  if (linkKeys.length === 0 || !item.notes.hasOwnLink || !old.link || !now.link) return true
  if (hasNewRules(item, origin)) return isStillThere(item, reading)
  const isUnchanged = old.title === now.title && old.text === now.text
  const isDated = old.published !== null && old.published === now.published
  return isUnchanged && (isDated || addressKey(old.link) === addressKey(now.link))
}

/** Recognises and stores the messages of one page. No stored item is taken for two of them. */
export function keepMessages(
  items: Items,
  readings: Reading[],
  page: MessagePage,
  origin: Origin,
  nowMs: number,
): Kept[] {
  const { messages, sharedKeys } = keyMessages(readings, page)
  const known = new Map<Message, StoredItem>()
  const claimed = new Set<number>()

  function claim(message: Message, item: StoredItem): void {
    known.set(message, item)
    claimed.add(item.seq)
  }

  function pass(
    keysOf: (message: Message) => (string | undefined)[],
    isIt: (item: StoredItem, message: Message) => boolean,
  ): void {
    for (const message of messages) {
      for (const key of keysOf(message)) {
        const item = key && !known.has(message) ? items.byKey(key) : undefined
        if (item && !claimed.has(item.seq) && !hasOtherId(item, message.reading, origin) && isIt(item, message))
          claim(message, item)
      }
    }
  }

  for (const key of sharedKeys) items.forgetKey(key)
  pass(
    ({ idKey }) => [idKey],
    ({ notes }, { reading }) => notes.ownId === reading.ownId,
  )
  pass(
    ({ exactKey }) => [exactKey],
    () => true,
  )
  pass(
    ({ linkKeys }) => linkKeys,
    (item, message) => isAtLink(item, message, origin),
  )
  pass(
    ({ titleKey }) => [titleKey],
    (item, message) => (message.linkKeys.length === 0 || item.isOnPage) && mayBeOne(item, message, origin),
  )

  const left = items.onPage(origin.configurator, origin.pageKey).filter(({ seq }) => !claimed.has(seq))
  const unknown = new Map(
    messages.filter((message) => !known.has(message)).map((message) => [message.reading, message]),
  )
  const everyMessage = messages.map(({ reading }) => reading)
  const edits = findEdits([...unknown.keys()], left, everyMessage, origin, (reading, item) => {
    const message = unknown.get(reading)
    return !!message && mayBeOne(item, message, origin)
  })
  for (const [reading, message] of unknown) {
    const item = edits.get(reading)
    if (item) claim(message, item)
  }
  for (const { seq } of left) if (!claimed.has(seq)) items.setOnPage(seq, false)

  return messages.map((message) => {
    const { reading, repeats, idKey, linkKeys, exactKey, titleKey } = message
    const keys = [idKey, ...linkKeys, exactKey, titleKey].filter((key) => key !== undefined)
    const recognition = {
      reading: repeats.reduce(fillFrom, reading),
      item: known.get(message),
      keys,
      hasOwnLink: linkKeys.length > 0,
    }
    return keep(items, recognition, origin, nowMs)
  })
}

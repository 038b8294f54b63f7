import { addressKey, anchorOf } from '../../extract/address'
import { digest } from '../../extract/digest'
import type { Reading } from '../../extract/reading'
import { firstIndex } from '../../page/nodes'
import type { Items, StoredItem } from '../../store/items'
import { findEdits } from './edits'
import { areGuidsKept, forgetOldGuids, guidKeysOf, hasOtherGuid, itemWithGuid, mayBeEdit } from './guids'
import { keyMessages, type Message, type MessagePage } from './message-keys'
import {
  agrees,
  hasNewRules,
  hasOtherId,
  isNextIssue,
  isOnOtherDay,
  isSameStory,
  isStillThere,
  itemWithId,
  type Provenance,
} from './story'
import { type Kept, keep } from './update'

const wordingOf = ({ values }: Reading | StoredItem) => digest(values.title, values.text)
const withoutTokens = (link: string) => addressKey(link).replace(/=(?=[\w-]*\d)(?=[\w-]*[a-z])[\w-]{12,}/gi, '=')

/** Works out which stored item each message of a page is. No item is taken for two of them. */
class Matching {
  readonly known = new Map<Message, StoredItem>()
  private readonly claimed = new Set<number>()
  /** Several messages have new links and nothing else new, as when a site moves or signs its links. */
  private haveLinksChanged = false
  private areGuidsKept = false

  constructor(
    private readonly items: Items,
    private readonly messages: Message[],
    private readonly provenance: Provenance,
  ) {}

  /** Returns the items that have left the page. */
  run(): StoredItem[] {
    const { items, provenance } = this
    for (const message of this.messages) this.offer(message, itemWithId(items, message.reading, provenance, true))
    this.byKeys(({ exactKey }) => [exactKey])
    if (areGuidsKept(this.pairs) !== false)
      for (const message of this.unknown()) this.offer(message, itemWithGuid(items, message.reading))
    this.byKeys(
      ({ linkKeys }) => linkKeys,
      (item, message) => this.isAtLink(item, message),
    )

    this.areGuidsKept = !!areGuidsKept(this.pairs)
    const isLeft = ({ seq }: StoredItem) => !this.claimed.has(seq)
    const left = items.onPage(provenance.configurator, provenance.pageKey).filter(isLeft)
    const oldWordings = new Set(left.map(wordingOf))
    this.haveLinksChanged =
      new Set(
        this.unknown()
          .map(({ reading }) => wordingOf(reading))
          .filter((each) => oldWordings.has(each)),
      ).size > 1
    this.byKeys(
      ({ titleKey }) => [titleKey],
      (item, message) =>
        (message.linkKeys.length === 0 || item.place > 0) &&
        !isNextIssue(item, message.reading) &&
        this.mayBeOne(item, message),
    )
    this.byResemblance(left.filter(isLeft))
    return left.filter(isLeft)
  }

  get pairs(): [Reading, StoredItem][] {
    return [...this.known].map(([{ reading }, item]) => [reading, item])
  }

  private unknown(): Message[] {
    return this.messages.filter((message) => !this.known.has(message))
  }

  private offer(message: Message, item: StoredItem | undefined): void {
    if (!item || this.claimed.has(item.seq) || hasOtherId(item, message.reading, this.provenance)) return
    this.known.set(message, item)
    this.claimed.add(item.seq)
  }

  private byKeys(
    keysOf: (message: Message) => (string | undefined)[],
    isIt?: (item: StoredItem, message: Message) => boolean,
  ): void {
    for (const message of this.unknown()) {
      for (const key of keysOf(message)) {
        const item = key && !this.known.has(message) ? this.items.byKey(key) : undefined
        if (item && (isIt?.(item, message) ?? true)) this.offer(message, item)
      }
    }
  }

  private byResemblance(left: StoredItem[]): void {
    const oldPlaces = [...this.known.values()].flatMap(({ place }) => place || []).sort((a, b) => a - b)
    const unknown = new Map<Reading, { message: Message; knownAbove: number }>()
    let knownAbove = 0
    for (const message of this.messages) {
      if (!this.known.has(message)) unknown.set(message.reading, { message, knownAbove })
      else if (this.known.get(message)?.place) knownAbove++
    }
    const edits = findEdits({
      unknown: [...unknown.keys()],
      left,
      everyMessage: this.messages.map(({ reading }) => reading),
      provenance: this.provenance,
      mayBe: (reading, item) => [unknown.get(reading) ?? []].flat().some(({ message }) => this.mayBeOne(item, message)),
      isInPlace: (reading, item) =>
        unknown.get(reading)?.knownAbove === firstIndex(oldPlaces, (place) => place > item.place),
    })
    for (const [reading, { message }] of unknown) this.offer(message, edits.get(reading))
  }

  /** Whether an item that one of the message's link keys found is that message. */
  private isAtLink(item: StoredItem, { reading, hasPermalink }: Message): boolean {
    if (hasOtherGuid(item, reading) && !mayBeEdit(item, reading)) return false
    const [anchor, oldAnchor] = [reading, item].map(({ values }) => (values.link ? anchorOf(values.link) : ''))
    if (anchor && oldAnchor && anchor !== oldAnchor) return agrees(item, reading)
    // A teaser may be rewritten whole while its article stays.
    return (
      (hasPermalink && !isOnOtherDay(item.notes, reading)) || isSameStory(item, reading, this.provenance, hasPermalink)
    )
  }

  /** Two messages with different links of their own are one only if the site moved it, or the rules changed. */
  private mayBeOne(item: StoredItem, { reading, linkKeys }: Message): boolean {
    if (hasOtherId(item, reading, this.provenance)) return false
    if (this.areGuidsKept && hasOtherGuid(item, reading)) return false
    const [old, now] = [item.values, reading.values]
    if (linkKeys.length === 0 || !item.notes.hasOwnLink || !old.link || !now.link) return true
    if (hasNewRules(item, this.provenance)) return isStillThere(item, reading)
    const isDated = old.published !== null && old.published === now.published
    const hasMoved = isDated || this.haveLinksChanged || withoutTokens(old.link) === withoutTokens(now.link)
    return hasMoved && wordingOf(item) === wordingOf(reading)
  }
}

/** Recognises and stores the messages of one page. */
export function keepMessages(
  items: Items,
  readings: Reading[],
  page: MessagePage,
  provenance: Provenance,
  nowMs: number,
): Kept[] {
  const { messages, sharedKeys } = keyMessages(readings, page)
  for (const key of sharedKeys) items.forgetKey(key)
  const matching = new Matching(items, messages, provenance)
  for (const { seq } of matching.run()) items.setPlace(seq, 0)
  forgetOldGuids(items, matching.pairs)

  return messages.map((message, at) => {
    const { reading, linkKeys, exactKey, titleKey } = message
    const idKey = reading.ownId === null ? undefined : `id:${reading.ownId}`
    const keys = [idKey, ...guidKeysOf(reading), ...linkKeys, exactKey, titleKey].filter((key) => key !== undefined)
    const item = matching.known.get(message)
    return keep(items, { reading, item, keys, hasOwnLink: linkKeys.length > 0, place: at + 1 }, provenance, nowMs)
  })
}

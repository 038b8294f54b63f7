const SLOT_BITS = 18
const SLOTS = 2 ** SLOT_BITS
/** At so many items all counts are halved, so that they fit 16 bits and old news fades. */
const MOST_ITEMS = 50_000

const firstSlot = (id: number) => id & (SLOTS - 1)
const secondSlot = (id: number) => Math.imul(id, 0x9e3779b1) >>> (32 - SLOT_BITS)

/** How many items of one language have each term: a count-min sketch, of one size however large the archive. */
export class TermCounts {
  constructor(
    public items = 0,
    readonly slots = new Uint16Array(SLOTS),
  ) {}

  /** Never too low, and too high only where a term shares both its slots. */
  of(id: number): number {
    return Math.min(this.slots[firstSlot(id)] ?? 0, this.slots[secondSlot(id)] ?? 0)
  }

  /** `ids` holds the distinct terms of each of so many items. */
  add(items: number, ids: Uint32Array): void {
    const { slots } = this
    this.items += items
    for (let at = 0; at < ids.length; at++) {
      const id = ids[at] ?? 0
      const count = Math.min(this.of(id) + 1, this.items)
      if ((slots[firstSlot(id)] ?? 0) < count) slots[firstSlot(id)] = count
      if ((slots[secondSlot(id)] ?? 0) < count) slots[secondSlot(id)] = count
    }
    if (this.items < MOST_ITEMS) return
    this.items >>= 1
    for (let slot = 0; slot < SLOTS; slot++) slots[slot] = (slots[slot] ?? 0) >> 1
  }
}

import type { Card } from './protocol'

/** A leaving process sends no card. */
export interface Beat {
  id: string
  card?: Card
}

export interface Member {
  id: string
  card: Card
}

export const BEAT_MS = 2000
/** Counted in beats, not in time, since we hear nobody while this process is busy or asleep. */
const MOST_SILENT_BEATS = 5

/** The processes that have been heard from lately. */
export class Roll {
  private readonly present = new Map<string, { member: Member; silentBeats: number }>()

  constructor(private readonly onGone: (member: Member) => void) {}

  get members(): Member[] {
    return [...this.present.values()].map(({ member }) => member)
  }

  memberOf(id: string): Member | undefined {
    return this.present.get(id)?.member
  }

  /** True for a newcomer. */
  hear({ id, card }: Beat): boolean {
    const known = this.present.get(id)
    if (!card) this.strike(id)
    else if (known) known.silentBeats = 0
    else this.present.set(id, { member: { id, card }, silentBeats: 0 })
    return !!card && !known
  }

  /** Called at each beat of our own. */
  tick(): void {
    for (const [id, each] of this.present) if (++each.silentBeats > MOST_SILENT_BEATS) this.strike(id)
  }

  strike(id: string): void {
    const member = this.memberOf(id)
    this.present.delete(id)
    if (member) this.onGone(member)
  }
}

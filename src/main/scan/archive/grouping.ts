import { isSameText, type Printed } from '../../analyze/copies/same-text'
import { type Article, fitsCore, onSameEvent, soughtMarksOf } from '../../analyze/stories'
import { centreOf } from '../../analyze/terms'
import type { PrintedItem } from '../../store/archive/copies'
import type { Store } from '../../store/store'

/** However large the archive, an item is compared with no more than these. */
const COPY_CANDIDATES = 6
const FORMER_COPIES = 3
const STORY_CANDIDATES = 8

/** Puts an item in the group of its text, or takes it out of one whose text it no longer has. */
export function groupCopies({ facts, copies }: Store, seq: number, item: Printed, marks: number[]): void {
  const candidates = new Set([...copies.leave(seq, FORMER_COPIES), ...facts.marked(marks, COPY_CANDIDATES)])
  const found: PrintedItem[] = []
  for (const candidate of candidates) {
    const other = copies.printed(candidate)
    if (!other || (other.group !== null && found.some(({ group }) => group === other.group))) continue
    if (isSameText(item, other)) found.push(other)
  }
  if (found.length > 0) copies.join(seq, found)
}

/** Puts an item in the story of its event. A story begins when a second source tells of one. */
export function groupStory(
  { facts, stories }: Store,
  seq: number,
  item: Article & { source: number },
  language: string,
): void {
  const coreFitting = (story: number | null) => {
    const core = story === null ? undefined : stories.coreOf(story)
    return core && fitsCore(item, core) ? core : undefined
  }
  const former = stories.of(seq)
  if (coreFitting(former)) return
  if (former !== null) stories.put(seq, null)

  const alike = onSameEvent(item, stories.neighbours(facts.marked(soughtMarksOf(item, language), STORY_CANDIDATES)))
  const loose = alike.filter(({ story }) => story === null)
  let story = alike.find((other) => coreFitting(other.story))?.story ?? null
  const partner = loose.find(({ source }) => source !== item.source)
  if (story === null && partner) {
    story = stories.begin({
      timeMs: Math.min(item.timeMs, partner.timeMs),
      terms: centreOf([item.terms, partner.terms]),
    })
  }
  const core = story === null ? undefined : stories.coreOf(story)
  if (!core) return
  for (const each of [seq, ...loose.filter((other) => fitsCore(other, core)).map((other) => other.seq)])
    stories.put(each, story)
}

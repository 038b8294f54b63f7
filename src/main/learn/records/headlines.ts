import { countsOf, sum } from '../../../shared/counts'
import type { Anchor } from './anchors'
import { charsOf, type Survey } from './survey'

const LONGEST_HEADLINE_CHARS = 80
const HEADING_WEIGHT = 60
const SECOND_LINK_WEIGHT = 25

/** A story that another mentions in its text is still its own record's. */
const placedKey = ({ slot, key }: Anchor) => `${slot} ${key}`

/**
 * The link that each record stands for, given each one's links. Unlike a lone teaser's main link, it is chosen by
 * comparing the records: a headline is the record's own, and stands where the others' do.
 */
export function headlinesOf(survey: Survey, records: Anchor[][]): (Anchor | undefined)[] {
  const recordsWith = (value: (anchor: Anchor) => string) =>
    countsOf(records.flatMap((anchors) => [...new Set(anchors.map(value))]))
  const [byKey, byText] = [recordsWith(placedKey), recordsWith(({ text }) => text)]
  const isCommon = (count = 0) => count > 1 && count >= records.length * 0.4

  const weighed = records.map((anchors) => {
    const linksTo = countsOf(anchors.map(({ key }) => key))
    return anchors
      .filter((anchor) => anchor.role === 'page' && !isCommon(byKey.get(placedKey(anchor))))
      .map((anchor) => {
        const { element, key, text, inHeading } = anchor
        const words = isCommon(byText.get(text)) ? 0 : Math.min(charsOf(text), LONGEST_HEADLINE_CHARS)
        const shown = survey.of(element).chars > 0 ? words + (inHeading ? HEADING_WEIGHT : 0) : words / 3
        const weight = 1 + shown + ((linksTo.get(key) ?? 0) > 1 ? SECOND_LINK_WEIGHT : 0)
        return { anchor, weight: weight / (byKey.get(placedKey(anchor)) ?? 1) }
      })
  })
  const heaviest = (options: (typeof weighed)[number], factor: (anchor: Anchor) => number) =>
    options.toSorted((a, b) => b.weight * factor(b.anchor) - a.weight * factor(a.anchor))[0]?.anchor

  const votes = countsOf(weighed.flatMap((options) => heaviest(options, () => 1)?.slot ?? []))
  const total = sum([...votes.values()])
  return weighed.map((options) => heaviest(options, ({ slot }) => 0.3 + (votes.get(slot) ?? 0) / total))
}

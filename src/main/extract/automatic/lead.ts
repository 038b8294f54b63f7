import { likeness, shareIn, wordsOf } from '../likeness'
import type { Body } from './body'
import { type Box, closestBox, contains } from './outline'
import { nameWords } from './roles'
import { descriptionsOf } from './summary'
import type { Surroundings } from './surroundings'

const NAMED_AS_LEAD =
  / (?:lead|lede|summary|standfirst|sub ?title|sub ?head\w*|dec?k|intro\w*|excerpt|desc\w*|teaser|abstract) /
const ENDS_SENTENCE = /[.!?。]["”»]?$/
const FARTHEST = 500

/** The opening paragraph, where it stands under the headline apart from the rest of the text. */
export function findLead(around: Surroundings, body: Body, clutter: ReadonlySet<Box>): Box | undefined {
  const { survey, headline } = around
  if (!headline) return undefined

  const isNear = (box: Box) => box.ownLength >= 50 && around.distanceTo(box) >= 0 && around.distanceTo(box) <= FARTHEST
  const isInText = (box: Box) => contains(body.box, box) && !closestBox(box, (each) => clutter.has(each))
  const near = survey.boxes.filter((box) => box !== headline && isNear(box))
  const opening = survey.boxes.find((box) => box.ownLength >= 50 && contains(body.box, box) && isInText(box))

  return near.find((box) => {
    if (!opening || box.offset >= opening.offset || box.length > 700 || box.linkLength > box.length / 3) return false
    if (closestBox(box, (each) => around.roleOf(each) !== undefined)) return false
    const text = survey.lineOf(box)
    const words = wordsOf(text)
    const signs = [
      box.length > 80 && ENDS_SENTENCE.test(text),
      descriptionsOf(survey).some((description) => likeness(wordsOf(description), words) > 0.7),
      [box, box.parent].some((each) => each && each.length < box.length + 50 && NAMED_AS_LEAD.test(nameWords(each))),
    ]
    return signs.filter(Boolean).length >= 2 && shareIn(words, wordsOf(survey.lineOf(opening).slice(0, 1000))) < 0.9
  })
}

import { HEADINGS } from '../../page/tags'
import { type Box, boxesIn, closestBox, contains, isBlock } from './outline'
import { isColumnOfLinks, PICTURE_WORTH, proseIn, SENTENCE_LENGTH, TEXT_PARTS, type Weights, weigh } from './prose'
import { nameWords } from './roles'
import type { Surroundings } from './surroundings'

export interface Body {
  box: Box
  /** The first and last pieces of the text, where the box also holds other things. */
  from?: Box
  to?: Box
}

const NAMED_AS_BODY = / (?:article|entry|post|story|news) (?:body|content|text) /
const BONUS_FOR_NAME = 1.5
/** After this much other text, a box is half as likely to be the one that the headline is about. */
const HALVING_DISTANCE = 1500

/** Tells the boxes that stand with the headline: in its `<article>`, else in or just after the column that it opens. */
function neighbourhoodOf({ headline }: Surroundings): (box: Box) => boolean {
  if (!headline) return () => true
  const named = (name: string) => closestBox(headline, ({ element }) => element.name === name)
  const article = named('article') ?? named('main')
  const holder =
    article ?? closestBox(headline, ({ parent }) => !parent || headline.offset - parent.offset > 150) ?? headline
  const follows = (box: Box) => Math.abs(box.offset - holder.offset - holder.length) <= 100
  return (box) => contains(holder, box) || (!article && follows(box))
}

/** How far a box's text may be the article's, given how far that of the box around it may. */
function trustIn(around: Surroundings, box: Box, isApart: boolean, outerTrust: number): number {
  if (!isApart || !box.parent) return outerTrust
  if (around.isComment(box)) return 0
  const role = around.roleOf(box)
  // What follows the headline at once is seldom a sidebar or a teaser, whatever it looks like.
  if (around.headline && around.remotenessOf(box) < 30 && around.distanceTo(box) >= 0) return Math.min(outerTrust, 0.5)
  return role ? outerTrust * (role === 'foreign' ? 0.15 : 0.3) : Math.min(outerTrust, 0.3)
}

/** The box whose own paragraphs say most, soon after the headline. Markup only weighs, as it often misleads. */
function coreOf(around: Surroundings, weights: Weights): { box: Box; score: number } | undefined {
  const isNeighbour = neighbourhoodOf(around)
  const trusts = new Map<Box | null, number>()
  let best: { box: Box; score: number } | undefined
  let passed = 0
  let passedUpTo = 0
  // A text has begun, and a long stretch with no running text has followed it.
  const isBeyondMenu = (box: Box) => passed > SENTENCE_LENGTH / 2 && box.offset - passedUpTo > 200
  for (const [box, weight] of weights) {
    const trust = trustIn(around, box, weight.isApart, trusts.get(box.parent) ?? 1)
    if (trust < 1) trusts.set(box, trust)
    if (
      weight.focus > 0 &&
      weight.focus * trust * BONUS_FOR_NAME >= (best?.score ?? 0) &&
      isBlock(box) &&
      (!box.parent || !TEXT_PARTS.has(box.element.name))
    ) {
      const fit =
        (NAMED_AS_BODY.test(nameWords(box)) ? BONUS_FOR_NAME : 1) *
        (isNeighbour(box) && !isBeyondMenu(box) && !isColumnOfLinks(box) ? 1 : 0.4)
      const score = (weight.focus * trust * fit) / (1 + passed / HALVING_DISTANCE)
      // Of wrappers around the same text, the innermost is taken.
      if (score >= (best?.score ?? 0)) best = { box, score }
    }
    if (!around.headline || around.distanceTo(box) < 0) continue
    passed += proseIn(box) * trust
    if (proseIn(box) > SENTENCE_LENGTH / 2) passedUpTo = box.offset + box.length
  }
  return best
}

const styleOf = ({ element }: Box) => `${element.name}.${element.attribs.class ?? ''}`
const kindOf = (box: Box) =>
  box.element.attribs.class || !box.parent ? styleOf(box) : `${styleOf(box.parent)} ${box.element.name}`
const opensWithHeading = ({ children }: Box) => HEADINGS.has(children[0]?.element.name ?? '')

/** Sites break a text up with pictures, adverts and sections. Its other pieces are marked up as the core is. */
function widened(around: Surroundings, weights: Weights, core: Box): Body {
  const { headline } = around
  const proseOf = (box: Box) => weights.get(box)?.prose ?? 0
  const isOwn = (box: Box) => weights.get(box)?.isApart === false
  const paragraphsOf = (box: Box) =>
    [box, ...boxesIn(box, isOwn).filter(isOwn)].filter((each) => each.ownLength > 0 && around.distanceTo(each) >= 0)
  const kinds = new Set(
    paragraphsOf(core)
      .filter((box) => proseIn(box) >= SENTENCE_LENGTH)
      .map(kindOf),
  )

  function continuesText(box: Box, inner: Box, isBeside: boolean): boolean {
    const { name, attribs } = box.element
    if (!isOwn(box) || proseOf(box) < SENTENCE_LENGTH / 2 || isColumnOfLinks(box)) return false
    // Some sites load the next story under this one.
    if (name === 'article' && boxesIn(box).some(({ element }) => element.name === headline?.element.name)) return false
    const paragraphs = paragraphsOf(box)
    const alike = paragraphs.reduce((sum, each) => sum + (kinds.has(kindOf(each)) ? proseIn(each) : 0), 0)
    if (alike >= Math.max(SENTENCE_LENGTH, proseOf(box) / 2)) return true
    if (!isBeside || paragraphs.length === 0) return false
    const isSection =
      styleOf(box) === styleOf(inner) && (name === 'section' || (opensWithHeading(box) && opensWithHeading(inner)))
    return isSection || (name === 'p' && !attribs.class && proseOf(box) > SENTENCE_LENGTH)
  }

  let body: Body = { box: core }
  let held = proseOf(core)
  for (let inner = core; inner.parent; inner = inner.parent) {
    const holdsHeadline = contains(inner, headline)
    if (holdsHeadline && inner.element.name === 'article') break
    const isBeside = inner.length === body.box.length
    const pieces = inner.parent.children.filter((box) => box !== inner && continuesText(box, inner, isBeside))
    const gain = pieces.reduce((sum, box) => sum + proseOf(box), 0)
    if (gain > held * 0.05) {
      const ends = [body.from ?? body.box, body.to ?? body.box, ...pieces].sort((a, b) => a.element.id - b.element.id)
      body = { box: inner.parent, from: ends[0], to: ends.at(-1) }
      held += gain
    }
    if (holdsHeadline) break
  }
  return withKin(body)
}

/** Headings, lists and listings beside the first and last pieces belong to the text too. */
function withKin({ box, from, to }: Body): Body {
  const isKin = (each: Box | undefined) => !!each && TEXT_PARTS.has(each.element.name) && !each.element.attribs.class
  let [first, last] = [from ? box.children.indexOf(from) : -1, to ? box.children.indexOf(to) : -1]
  while (first > 0 && isKin(box.children[first - 1])) first--
  while (last >= 0 && isKin(box.children[last + 1])) last++
  return { box, from: box.children[first] ?? from, to: box.children[last] ?? to }
}

/** Where all of a page's column is in one box, the text ends at the byline under it. */
function endedAtByline(around: Surroundings, body: Body): Body {
  const { children } = body.box
  const isParagraph = (box: Box) => box.element.name === 'p' && !box.element.attribs.class && proseIn(box) > 0
  const last = children.findLastIndex(isParagraph)
  if (body.to || last < 0 || !contains(body.box, around.headline)) return body
  const isByline = (box: Box) =>
    around.roleOf(box) === 'trim' && box.length < 200 && /\d{4}/.test(around.survey.lineOf(box))
  const at = children.findIndex((box, index) => index > last && isByline(box))
  const [to, next] = [children[at - 1], children[at + 1]]
  return to && next && HEADINGS.has(next.element.name) ? { ...body, to } : body
}

export function findBody(around: Surroundings): Body | undefined {
  // Menus, comments and the like are most of a page, and are looked into only if they could still win.
  let weights = weigh(around, () => false)
  let core = coreOf(around, weights)
  const mayWin = (box: Box) =>
    (box.length - box.linkLength + box.pictures * PICTURE_WORTH) * trustIn(around, box, true, 1) * BONUS_FOR_NAME >
    (core?.score ?? 0)
  if ([...weights].some(([box, { isApart }]) => isApart && mayWin(box))) {
    weights = weigh(around, mayWin)
    core = coreOf(around, weights)
  }
  return core && endedAtByline(around, widened(around, weights, core.box))
}

import { once } from '../../page/remember'
import { HEADINGS } from '../../page/tags'
import { type Box, contains, counter, isAnchor, isBlock } from './outline'
import { type Role, roleOf } from './roles'
import type { Survey } from './survey'
import { threadsAfter } from './thread'

const LONGEST_TEASER = 600
const SHORTEST_HEADLINE = 25

/** Tells an article's own parts from what stands around it. */
export class Surroundings {
  readonly #foreign = new Map<Box, boolean>()
  readonly #threads = once(() => this.headline && threadsAfter(this.survey, this.headline))

  /** How many links in a box are the headlines of other pages of the site. */
  readonly headlinesIn = counter((box) => {
    if (!isAnchor(box) || box.length === 0 || box.length < 0.6 * (box.block?.ownLength ?? 0)) return false
    const isHeading = [box.block, ...box.children].some((each) => HEADINGS.has(each?.element.name ?? ''))
    return (isHeading || box.length >= SHORTEST_HEADLINE) && this.survey.destinationOf(box.element) === 'site'
  })

  constructor(
    readonly survey: Survey,
    readonly headline: Box | undefined,
  ) {}

  /** A name such as `sidebar-layout` says nothing of a box that holds the headline. */
  roleOf(box: Box): Role | undefined {
    if (this.isComment(box)) return 'foreign'
    return box.parent && !contains(box, this.headline) ? roleOf(box) : undefined
  }

  /** Known by its structure, which is surer than a name. */
  isComment(box: Box): boolean {
    return !!this.#threads()?.has(box)
  }

  /** A small box around the linked headline of another page. */
  isTeaser(box: Box): boolean {
    const mayBe = box.length <= LONGEST_TEASER && box.linkLength > 0 && isBlock(box) && !contains(box, this.headline)
    return mayBe && this.headlinesIn(box) > 0
  }

  /** In a menu, a comment, a sidebar or the like. */
  isForeign(box: Box | null): boolean {
    if (!box) return false
    const known = this.#foreign.get(box) ?? (this.isForeign(box.parent) || this.roleOf(box) === 'foreign')
    this.#foreign.set(box, known)
    return known
  }

  /** How much text lies between the headline and a box; negative before it. With no headline, from the start. */
  distanceTo(box: Box): number {
    const { headline } = this
    if (!headline) return box.offset
    if (box.element.id < headline.element.id) return Math.min(0, box.offset + box.length - headline.offset) - 1
    return Math.max(0, box.offset - headline.offset - headline.length)
  }

  /** The same without a sign. A byline seldom stands far above its headline, so that way counts for more. */
  remotenessOf(box: Box): number {
    const distance = this.distanceTo(box)
    return distance < 0 ? -4 * distance : distance
  }
}

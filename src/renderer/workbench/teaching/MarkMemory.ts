import { LIMITS } from '../../../shared/limits'
import { valueAt } from '../../../shared/source/edit'
import type { KeyPath, Source } from '../../../shared/source/types'
import type { Aim, Mark } from '../../../shared/teaching'
import { isSameAim, type Position, targetDepth } from './aims'

interface Learned {
  aim: Aim
  place: string
  marks: Mark[]
  text: string
  path: KeyPath
  rule: string
}

/** These hold the rules of other aims. */
const OTHERS_KEYS = ['entry', 'next', 'pages', 'fields']

/** What stands at a rule's path, in a form that can be compared. */
export function ruleAt(source: Source, path: KeyPath): string {
  const own = (rule: unknown) =>
    Object.entries(typeof rule === 'object' && rule ? rule : { css: rule }).filter(
      ([key]) => !OTHERS_KEYS.includes(key),
    )
  return JSON.stringify([valueAt(source, path)].flat().map(own))
}

/** A target stays one when the path to it grows, but links marked on it make it a listing. */
function placeOf(source: Source, { configurator, depth }: Position, aim: Aim): string {
  const isTarget = aim.kind !== 'links' && depth >= targetDepth(source, configurator)
  return `${configurator} ${isTarget ? 'target' : depth}`
}

/** A mark takes the place of one at the same spot, and "none" that of all on its page. */
export function withMark(marks: Mark[], added: Mark): Mark[] {
  const isReplaced = ({ url, at }: Mark) =>
    url === added.url && (!at || !added.at || JSON.stringify(at) === JSON.stringify(added.at))
  return [...marks.filter((each) => !isReplaced(each)), added].slice(-LIMITS.lessonPages)
}

/**
 * The marks that each rule of one source was learned from. They are looked up by what the rule now says, so they come
 * and go with undo and redo, and a rule that was edited by hand has none.
 */
export class MarkMemory {
  readonly #history: Learned[] = []
  readonly #pageKeys = new Map<string, string>()

  remember(text: string, source: Source, position: Position, aim: Aim, path: KeyPath, marks: Mark[]): void {
    this.#history.push({ aim, place: placeOf(source, position, aim), marks, text, path, rule: ruleAt(source, path) })
  }

  recall(text: string, source: Source, position: Position, aim: Aim): Mark[] {
    const place = placeOf(source, position, aim)
    const fitting = this.#standing(source).filter((each) => each.place === place && isSameAim(each.aim, aim))
    return (fitting.findLast((each) => each.text === text) ?? fitting.at(-1))?.marks ?? []
  }

  /** In the order in which they were first marked. */
  markedTargets(source: Source, configurator: number): string[] {
    const own = this.#standing(source).filter(({ place }) => place === `${configurator} target`)
    return [...new Set(own.flatMap(({ marks }) => marks.map(({ url }) => url)))]
  }

  /** Element numbers and offsets mean nothing in another download of a page. */
  notePage(url: string, key: string): void {
    const isNewDownload = (this.#pageKeys.get(url) ?? key) !== key
    this.#pageKeys.set(url, key)
    if (!isNewDownload) return
    for (const each of this.#history) each.marks = each.marks.filter((mark) => mark.url !== url)
  }

  #standing(source: Source): Learned[] {
    return this.#history.filter(({ path, rule }) => ruleAt(source, path) === rule)
  }
}

import type { Aim, Pointer } from '../../../shared/teaching'
import { queryClient } from '../../api/queries'
import { notifyFailure } from '../../common/notify'
import { useStateOf } from '../../common/state'
import { type Direction, neighbourOf, numberOf } from './elements'
import { placesOf, placeTaking } from './labels'
import { pointedQuery, type Subject } from './queries'
import type { Marking } from './useMarking'

/** What the menu is open on. */
export interface Pick {
  at: Pointer
  /** In this window's coordinates. */
  anchor: DOMRect
  /** For an element of Rendered: the one that is outlined now, and the one that was clicked. */
  element?: Element
  origin?: Element
  /** A link that lies over it. */
  cover?: Pointer
}

export type Picking = ReturnType<typeof usePick>

const gathers = (aim: Aim | null) => aim?.kind === 'links' || aim?.kind === 'records'

/** A pick lasts for as long as `scene` stays the same. */
export function usePick(scene: string, marking: Marking) {
  const { subject, lastAim, labels, mark } = marking
  const [state, setState] = useStateOf<{ pick: Pick; number: number } | null>(scene, null)
  const pick = state?.pick

  const neighbour = (direction: Direction) =>
    pick?.element && neighbourOf(pick.element, direction, pick.origin ?? pick.element)

  function moveTo(element: Element | null | undefined) {
    if (state && element) setState({ ...state, pick: { ...state.pick, element, at: { node: numberOf(element) } } })
  }

  function toggle(page: Subject, aim: Aim, picked: Pick) {
    const at = (aim.kind === 'links' && picked.cover) || picked.at
    setState(null)
    queryClient
      .fetchQuery(pointedQuery({ ...page, at }))
      .then(({ place }) => mark(aim, at, place, !!placeTaking(placesOf(labels, aim), place.range)), notifyFailure)
  }

  return {
    pick,
    /** Tells one opening of the menu from the next. */
    number: state?.number,
    open: (next: Pick) => setState((last) => ({ pick: next, number: (last?.number ?? 0) + 1 })),
    close: () => setState(null),
    canMove: (direction: Direction) => !!neighbour(direction),
    move: (direction: Direction) => moveTo(neighbour(direction)),
    /** Goes up to the element of that number, unless the operator has moved the outline themselves. */
    widen(node: number) {
      if (pick?.element === (pick?.origin ?? pick?.element)) moveTo(pick?.element?.closest(`[data-fw="${node}"]`))
    },
    /** After links or records: adds one and its like with no menu, or leaves it out if it is taken. */
    toggle: subject && lastAim && gathers(lastAim) ? (picked: Pick) => toggle(subject, lastAim, picked) : undefined,
  }
}

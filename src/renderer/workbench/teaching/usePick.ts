import type { Aim, Pointer } from '../../../shared/teaching'
import { queryClient } from '../../api/queries'
import { notifyFailure } from '../../common/notify'
import { useStateOf } from '../../common/state'
import { type Direction, neighbourOf, numberOf } from './elements'
import { placesOf, placeTaking } from './labels'
import { pointedQuery } from './queries'
import type { Marking } from './useMarking'

/** What the menu is open on. */
export interface Pick {
  at: Pointer
  /** In this window's coordinates. */
  anchor: DOMRect
  /** For an element of Rendered: the one that is outlined now, and the one that was clicked. */
  element?: Element
  origin?: Element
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

  return {
    pick,
    /** Tells one opening of the menu from the next. */
    number: state?.number,
    open: (next: Pick) => setState((last) => ({ pick: next, number: (last?.number ?? 0) + 1 })),
    close: () => setState(null),
    canMove: (direction: Direction) => !!neighbour(direction),
    move(direction: Direction) {
      const element = neighbour(direction)
      if (state && element) setState({ ...state, pick: { ...state.pick, element, at: { node: numberOf(element) } } })
    },
    /** After links or records: adds one and its like with no menu, or leaves it out if it is taken. */
    toggle:
      subject && lastAim && gathers(lastAim)
        ? (at: Pointer) =>
            void queryClient.fetchQuery(pointedQuery({ ...subject, at })).then(({ place }) => {
              const taken = placeTaking(placesOf(labels, lastAim), place.range)
              mark(lastAim, at, place, !!taken)
            }, notifyFailure)
        : undefined,
  }
}

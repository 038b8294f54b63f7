import { type Dispatch, type SetStateAction, useCallback, useState } from 'react'

/** State that belongs to `owner`, and is `initial` again for the next one. `initial` must not change. */
export function useStateOf<Value extends object | string | number | boolean | null>(
  owner: unknown,
  initial: Value,
): [Value, Dispatch<SetStateAction<Value>>] {
  const [state, setState] = useState({ owner, value: initial })
  if (state.owner !== owner) setState({ owner, value: initial })
  const setValue = useCallback(
    (next: SetStateAction<Value>) =>
      setState((last) => {
        // A late answer for an earlier owner.
        if (last.owner !== owner) return last
        const value = typeof next === 'function' ? next(last.value) : next
        return value === last.value ? last : { owner, value }
      }),
    [owner],
  )
  return [state.owner === owner ? state.value : initial, setValue]
}

/** The value, or the one before it while it is undefined. */
export function useLastKnown<Value>(value: Value | undefined): Value | undefined {
  const [last, setLast] = useState(value)
  if (value !== undefined && value !== last) setLast(value)
  return value === undefined ? last : value
}

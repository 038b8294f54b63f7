import { type RefCallback, useCallback, useEffect, useRef, useState } from 'react'

type Work<Handle> = (handle: Handle) => void

/** For a screen that has its handle only once it has loaded: what is asked of it before that waits. */
export function useLateHandle<Handle>(): [RefCallback<Handle>, (work: Work<Handle>) => void] {
  const current = useRef<Handle>(null)
  const waiting = useRef<Work<Handle>[]>([])
  const [isThere, setIsThere] = useState(false)
  const ref = useCallback((handle: Handle | null) => {
    current.current = handle
    if (handle) setIsThere(true)
  }, [])
  // Not at once, or the screen's own first effects would undo it.
  useEffect(() => {
    const handle = current.current
    if (isThere && handle) for (const work of waiting.current.splice(0)) work(handle)
  }, [isThere])
  return [ref, (work) => (current.current ? work(current.current) : waiting.current.push(work))]
}

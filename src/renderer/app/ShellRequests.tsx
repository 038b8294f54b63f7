import { useEffect, useEffectEvent } from 'react'
import { type Destination, OPEN_PARAMETER } from '../../shared/shell'

function takeDestinationFromAddress(): Destination {
  const json = new URLSearchParams(location.hash.slice(1)).get(OPEN_PARAMETER)
  if (json === null) return null
  history.replaceState(null, '', location.pathname)
  return JSON.parse(json)
}

/** Opens what the desktop shell names in the address, and draws nothing itself. */
export function ShellRequests({ onOpen }: { onOpen: (destination: Destination) => void }) {
  const openNamed = useEffectEvent(() => onOpen(takeDestinationFromAddress()))
  useEffect(() => {
    const open = () => openNamed()
    // Not within the effect, as a screen is shown at once.
    queueMicrotask(open)
    window.addEventListener('hashchange', open)
    return () => window.removeEventListener('hashchange', open)
  }, [])
  return null
}

import { counted } from '../../../shared/counted'
import { useFailingCount } from '../../api/queries'

/** Shows on every screen that alerts are not getting through. */
export function FailingAlerts() {
  const count = useFailingCount()
  if (count === 0) return null
  const label = `${counted(count, 'alert')} not delivered`
  return (
    <span className="pill" data-tone="bad" role="img" title={label} aria-label={label}>
      !
    </span>
  )
}

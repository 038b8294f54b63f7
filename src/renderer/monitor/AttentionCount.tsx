import { useQuery } from '@tanstack/react-query'
import { counted } from '../../shared/counted'
import type { Monitor } from '../../shared/monitor'
import { monitorQuery } from '../api/queries'
import { concernsOf } from './attention'
import { BADGES } from './parts'

const kindsOf = ({ sources }: Monitor) => concernsOf(sources).map(({ kind }) => kind)

/** For the navigation. */
export function AttentionCount() {
  const { data: kinds = [] } = useQuery({ ...monitorQuery, select: kindsOf })
  const [worst] = kinds
  if (!worst) return null
  const label = `${counted(kinds.length, 'thing needs', 'things need')} attention`
  return (
    <span className="pill" data-tone={BADGES[worst].tone} role="img" aria-label={label}>
      {kinds.length}
    </span>
  )
}

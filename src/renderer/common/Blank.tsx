import { Loader } from '@mantine/core'
import { type Icon, IconAlertTriangle } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import type { Problem } from '../../shared/problem'
import type { Loadable } from '../api/queries'
import { Screenshot } from './Screenshot'
import { TryAgain } from './TryAgain'

interface Props {
  icon: Icon
  title: string
  children?: ReactNode
  action?: ReactNode
  role?: 'alert'
}

/** Fills a pane that has nothing to show, and says what to do about it. */
export function Blank({ icon: Glyph, title, children, action, role }: Props) {
  return (
    <div className="blank" role={role}>
      <Glyph size={28} stroke={1.25} />
      <strong>{title}</strong>
      {children && <p>{children}</p>}
      {action}
    </div>
  )
}

export function Loading() {
  return (
    <div className="blank loading" role="status" aria-label="Loading">
      <Loader size="sm" color="gray" />
    </div>
  )
}

export function Failed({ problem, action }: { problem: Problem; action?: ReactNode }) {
  return (
    <Blank icon={IconAlertTriangle} title={problem.message} action={action} role="alert">
      {problem.fix} {problem.screenshot && <Screenshot path={problem.screenshot} />}
    </Blank>
  )
}

export function Loaded<Value>({ state, children }: { state: Loadable<Value>; children: (value: Value) => ReactNode }) {
  if (state.kind === 'loading') return <Loading />
  if (state.kind === 'failed') return <Failed problem={state.problem} action={<TryAgain />} />
  return children(state.value)
}

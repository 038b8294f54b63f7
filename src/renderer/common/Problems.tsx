import { IconAlertTriangle, IconInfoCircle } from '@tabler/icons-react'
import type { Problem } from '../../shared/problem'
import { AddressLink } from './AddressLink'
import { Screenshot } from './Screenshot'

interface Props {
  problems: Problem[]
  /** `plain` is for notes, which need nobody. */
  tone?: 'bad' | 'warn' | 'plain'
  /** Opens the page that a problem happened on. */
  onOpen?: (url: string) => void
}

export function Problems({ problems, tone = 'bad', onOpen }: Props) {
  if (problems.length === 0) return null
  const distinct = new Map(problems.map((problem) => [problem.message + problem.url, problem]))
  const [Glyph, role] = tone === 'plain' ? [IconInfoCircle, 'note'] : [IconAlertTriangle, 'alert']
  return (
    <div className="problems" data-tone={tone} role={role}>
      {[...distinct].map(([key, { message, fix, url, screenshot }]) => (
        <div key={key} className="problem">
          <Glyph size={14} />
          <p>
            <strong>{message}</strong> {fix} {screenshot && <Screenshot path={screenshot} />}{' '}
            {url && onOpen && <AddressLink url={url} onOpen={onOpen} />}
          </p>
        </div>
      ))}
    </div>
  )
}

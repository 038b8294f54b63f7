import { Button } from '@mantine/core'
import { useState } from 'react'
import type { ImportResult } from '../../../shared/api'
import { counted } from '../../../shared/counted'
import { shortAddress } from '../../common/format'
import { needsLook } from './summary'

/** In the order of the table. */
const TONES = {
  refused: 'bad',
  failed: 'bad',
  paused: 'warn',
  added: 'good',
  updated: 'note',
  unchanged: 'plain',
} as const satisfies Record<ImportResult['outcome'], string>

const rankOf = (result: ImportResult) => Object.keys(TONES).indexOf(result.outcome) - (needsLook(result) ? 0.5 : 0)

interface Props {
  results: ImportResult[]
  onOpenSource: (id: string) => void
  onResume: (ids: string[]) => void
}

/** What needs a look comes first. */
export function ImportResults({ results, onOpenSource, onResume }: Props) {
  const [isResumed, setIsResumed] = useState(false)
  const rows = results.map((result, key) => ({ ...result, key })).sort((a, b) => rankOf(a) - rankOf(b))
  const pausedIds = results.flatMap(({ id, outcome }) => (outcome === 'paused' && id ? id : []))

  function resume() {
    onResume(pausedIds)
    setIsResumed(true)
  }

  return (
    <>
      {pausedIds.length > 0 && (
        <div className="notice" data-tone="warn">
          <span className="grow">
            <strong>{counted(pausedIds.length, 'private address was', 'private addresses were')} added paused.</strong>{' '}
            A list may come from anyone, so what it names on this machine or network is not read until you say so.
          </span>
          <Button variant="default" size="compact-xs" disabled={isResumed} onClick={resume}>
            {isResumed ? 'Resumed' : 'Resume and read'}
          </Button>
        </div>
      )}
      <div className="import-results">
        <table aria-label="Results">
          <thead>
            <tr>
              <th className="caption">Result</th>
              <th className="caption">From</th>
              <th className="caption">Source</th>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ key, name, id, outcome, problems }) => (
              <tr key={key}>
                <td>
                  <span className="pill" data-tone={outcome === 'added' && problems[0] ? 'warn' : TONES[outcome]}>
                    {outcome}
                  </span>
                </td>
                <td>
                  <div className="mono clip" title={name}>
                    {shortAddress(name)}
                  </div>
                  {outcome === 'paused' ? (
                    <p>A private address. If it is yours, resume it, and its rules are written then.</p>
                  ) : (
                    problems.map(({ message, fix }) => (
                      <p key={message}>
                        <strong>{message}</strong> {fix}
                      </p>
                    ))
                  )}
                </td>
                <td>
                  {id && (
                    <button
                      type="button"
                      className="link"
                      dir="auto"
                      title={`Open ${id}`}
                      onClick={() => onOpenSource(id)}
                    >
                      {id}
                    </button>
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  )
}

import { Button, Loader } from '@mantine/core'
import { progressOf, summaryOf } from './summary'
import type { Importing } from './useImport'

/** The way back to an import that is running, or whose table is being worked through. */
export function ImportBar({ importing: { report, isRunning }, onShow }: { importing: Importing; onShow: () => void }) {
  if (!report) return null
  return (
    <div className="bar offer" data-tone="note">
      {isRunning && <Loader size={12} />}
      <span className="clip grow">{isRunning ? progressOf(report) : summaryOf(report)}</span>
      <Button variant="default" size="compact-xs" onClick={onShow}>
        Show import
      </Button>
    </div>
  )
}

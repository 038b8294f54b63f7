import { Button, Stack, Text } from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import { IconCheck, IconX } from '@tabler/icons-react'
import { counted } from '../../../shared/counted'
import { Dialog } from '../../common/Dialog'
import { IconButton } from '../../common/IconButton'
import { Problems } from '../../common/Problems'
import type { Entry } from '../sources/entries'
import { CandidateLists, OwnFeed, Reading, Twin } from './parts'
import { type Findings, useSuggest } from './useSuggest'

interface Props {
  findings: Findings
  /** A saved source with the draft's start address. */
  twin: Entry | undefined
  onOtherList: (findings: Findings) => void
  onOpenSource: (id: string) => void
  onOpenPage: (url: string) => void
  onMark: (url: string) => void
  onClose: () => void
}

/** Stands beside a suggested draft until its first Save. */
export function FindingsPanel({ findings, twin, onOtherList, onOpenSource, onOpenPage, onMark, onClose }: Props) {
  const { list, checked, warnings, feeds } = findings.suggestion
  const [feed] = feeds
  const otherCount = findings.lists.filter(({ id }) => id !== list.id).length
  const [isChoosing, choosing] = useDisclosure()

  return (
    <aside className="findings" aria-label="Suggestion">
      <header className="bar">
        <h3 className="caption">Suggested</h3>
        <span className="clip grow" title={list.label}>
          <bdi>{list.label}</bdi>
        </span>
        {otherCount > 0 && (
          <Button variant="default" size="compact-xs" onClick={choosing.open}>
            {counted(otherCount, 'other list')}…
          </Button>
        )}
        <IconButton icon={IconX} label="Close the suggestion" onClick={onClose} />
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div className="scroll" tabIndex={0}>
        {twin && <Twin entry={twin} onOpen={onOpenSource} />}
        <Problems problems={warnings} tone="warn" onOpen={onOpenPage} />
        {feed && <OwnFeed feed={feed} />}
        <ul aria-label="What was checked">
          {checked.map((sentence) => (
            <li key={sentence} className="problem" data-tone="good">
              <IconCheck size={14} />
              <p>{sentence}</p>
            </li>
          ))}
        </ul>
        <p className="muted">
          If the feed looks right, Save keeps it and starts the first scan. If not, or for other fields,{' '}
          <button type="button" className="link" onClick={() => onMark(findings.suggestion.url)}>
            teach it by clicks
          </button>
          .
        </p>
      </div>
      {isChoosing && <ListsDialog findings={findings} onTaken={onOtherList} onClose={choosing.close} />}
    </aside>
  )
}

interface DialogProps {
  findings: Findings
  onTaken: (findings: Findings) => void
  onClose: () => void
}

function ListsDialog({ findings: { suggestion, lists }, onTaken, onClose }: DialogProps) {
  const { isRunning, progress, problem, start } = useSuggest((next) => {
    onClose()
    onTaken({ suggestion: next, lists })
  })
  return (
    <Dialog title="Lists on this site" size={720} onClose={onClose}>
      <Stack gap="sm">
        <Text c="dimmed">Choose one, and its rules replace the draft. Undo in the editor brings the draft back.</Text>
        <CandidateLists
          lists={lists}
          takenId={suggestion.list.id}
          isBusy={isRunning}
          onTake={(list) => start({ url: suggestion.url, list })}
        />
        {isRunning && <Reading progress={progress} />}
        {problem && <Problems problems={[problem]} />}
        <Button variant="default" ml="auto" onClick={onClose}>
          Cancel
        </Button>
      </Stack>
    </Dialog>
  )
}

import { Button, Checkbox, FileButton, Group, Stack, Text, Textarea } from '@mantine/core'
import { useEffect, useState } from 'react'
import { counted } from '../../../shared/counted'
import { Dialog } from '../../common/Dialog'
import { Problems } from '../../common/Problems'
import { Working } from '../../common/Working'
import { ImportResults } from './ImportResults'
import { typedLines } from './inputs'
import { progressOf, summaryOf } from './summary'
import type { Importing, ImportOrder } from './useImport'
import './import.css'

const ENDINGS = '.txt,.csv,.tsv,.opml,.xml,.yaml,.yml,.json,.zip'

interface Props {
  dropped: File[]
  importing: Importing
  onOpenSource: (id: string) => void
  onResume: (ids: string[]) => void
  onClose: () => void
}

export function ImportDialog({ dropped, importing, onOpenSource, onResume, onClose }: Props) {
  const { report, isRunning, problem } = importing
  const [order, setOrder] = useState<ImportOrder>({
    typed: '',
    files: dropped,
    replace: false,
    allowPrivate: false,
    fullText: false,
  })
  const change = (changes: Partial<ImportOrder>) => setOrder({ ...order, ...changes })
  useEffect(() => setOrder((last) => ({ ...last, files: dropped })), [dropped])
  const { typed, files } = order

  function finish() {
    importing.clear()
    onClose()
  }

  const form = (
    <>
      <Textarea
        data-autofocus
        label="Addresses"
        description="One a line: a site, a feed or a sitemap. Feedwright reads each and writes its rules."
        placeholder={'https://gazette.example/news/\nharbour.example'}
        rows={5}
        wrap="off"
        spellCheck={false}
        value={typed}
        onChange={(event) => change({ typed: event.target.value })}
      />
      <div className="drop-zone">
        <FileButton multiple accept={ENDINGS} onChange={(picked) => change({ files: picked })}>
          {(props) => (
            <Button variant="default" {...props}>
              Choose files…
            </Button>
          )}
        </FileButton>
        <span className="muted clip">
          {files.length > 1
            ? counted(files.length, 'file')
            : (files[0]?.name ?? 'or drop them here: lists of sites (.txt, .csv, .tsv, .opml), source files or a zip')}
        </span>
      </div>
      <Checkbox
        label="Fetch the full text of feeds"
        description="Reads the page of each entry. Otherwise the feeds of an OPML file are taken as they are."
        checked={order.fullText}
        onChange={(event) => change({ fullText: event.target.checked })}
      />
      <Checkbox
        label="Read private addresses too"
        description="A list may come from anyone, so its addresses on this machine or network are otherwise added paused, and not read."
        checked={order.allowPrivate}
        onChange={(event) => change({ allowPrivate: event.target.checked })}
      />
      <Checkbox
        label="Replace a source that has the same id but reads another site"
        description="For source files. It inherits no secret. A file for the same site always becomes a new revision."
        checked={order.replace}
        onChange={(event) => change({ replace: event.target.checked })}
      />
      <Group gap="xs" justify="end">
        <Button variant="default" onClick={onClose}>
          Cancel
        </Button>
        <Button disabled={files.length + typedLines(typed).length === 0} onClick={() => importing.start(order)}>
          Import
        </Button>
      </Group>
    </>
  )

  function renderBody() {
    if (!report) return form
    const { results, total } = report
    return (
      <>
        {isRunning ? (
          <Working message={progressOf(report)} detail={results.at(-1)?.name} share={results.length / (total ?? 1)} />
        ) : (
          <Text role="status" fw={600}>
            {summaryOf(report)}
          </Text>
        )}
        {problem && <Problems problems={[problem]} />}
        {!isRunning && results.length > 0 && <ImportResults {...{ results, onOpenSource, onResume }} />}
        <Group gap="xs" justify="end">
          <Button variant="default" onClick={isRunning ? importing.cancel : importing.clear}>
            {isRunning ? 'Cancel' : 'Back'}
          </Button>
          <Button autoFocus variant={isRunning ? 'default' : 'filled'} onClick={isRunning ? onClose : finish}>
            {isRunning ? 'Hide' : 'Done'}
          </Button>
        </Group>
      </>
    )
  }

  return (
    <Dialog title="Import sources" size={760} onClose={onClose}>
      <Stack gap="sm">{renderBody()}</Stack>
    </Dialog>
  )
}

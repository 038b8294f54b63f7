import { Button, Checkbox, FileButton, Group, Stack, Text } from '@mantine/core'
import { useMutation } from '@tanstack/react-query'
import { useEffect, useEffectEvent, useState } from 'react'
import type { ImportResult } from '../../../shared/api'
import { problemOf } from '../../../shared/problem'
import { Dialog } from '../../common/Dialog'
import { counted } from '../../common/format'
import { Problems } from '../../common/Problems'
import { type ImportFile, readImportFiles } from './transfer'

const OUTCOME_TONES = {
  refused: 'bad',
  failed: 'bad',
  paused: 'warn',
  updated: 'note',
  added: 'good',
  unchanged: 'plain',
} as const

interface Props {
  dropped: File[]
  onImport: (files: ImportFile[], replace: boolean) => Promise<ImportResult[]>
  onClose: () => void
}

export function ImportDialog({ dropped, onImport, onClose }: Props) {
  const [files, setFiles] = useState(dropped)
  const [replace, setReplace] = useState(false)
  const run = useMutation({ mutationFn: async () => onImport(await readImportFiles(files), replace) })
  const pick = (picked: File[]) => {
    setFiles(picked)
    run.reset()
  }
  const onDropped = useEffectEvent(pick)
  useEffect(() => onDropped(dropped), [dropped])

  return (
    <Dialog title="Import sources" size={560} onClose={onClose}>
      <Stack gap="sm">
        <div className="drop-zone">
          <FileButton multiple accept=".yaml,.yml,.json,.zip" onChange={pick}>
            {(props) => (
              <Button variant="default" data-autofocus {...props}>
                Choose files…
              </Button>
            )}
          </FileButton>
          <span className="muted clip">
            {files.length > 1
              ? counted(files.length, 'file')
              : (files[0]?.name ?? 'or drop source files or a zip of them here')}
          </span>
        </div>
        <Checkbox
          label="Replace a source that has the same id but reads another site"
          description="It inherits no secret. A file for the same site always becomes a new revision."
          checked={replace}
          onChange={(event) => setReplace(event.target.checked)}
        />
        {run.error && <Problems problems={[problemOf(run.error)]} />}
        {run.data && <Results results={run.data} />}
        <Group gap="xs" justify="end">
          <Button variant={run.data ? 'filled' : 'default'} onClick={onClose}>
            {run.data ? 'Done' : 'Cancel'}
          </Button>
          <Button
            variant={run.data ? 'default' : 'filled'}
            disabled={files.length === 0}
            loading={run.isPending}
            onClick={() => run.mutate()}
          >
            {run.data ? 'Import again' : 'Import'}
          </Button>
        </Group>
      </Stack>
    </Dialog>
  )
}

function Results({ results }: { results: ImportResult[] }) {
  const groups = Object.entries(OUTCOME_TONES)
    .map(([outcome, tone]) => ({ outcome, tone, members: results.filter((result) => result.outcome === outcome) }))
    .filter(({ members }) => members.length > 0)
  const rows = groups.flatMap(({ tone, members }) =>
    members.map((result) => ({ ...result, tone, key: results.indexOf(result) })),
  )
  return (
    <>
      <Text role="status" fw={600}>
        {groups.map(({ outcome, members }) => `${members.length.toLocaleString('en')} ${outcome}`).join(', ')}
      </Text>
      <ul className="import-results" aria-label="Results">
        {rows.map(({ key, name, outcome, tone, problems }) => (
          <li key={key}>
            <div>
              <bdi className="mono clip grow">{name}</bdi>
              <span className="pill" data-tone={tone}>
                {outcome}
              </span>
            </div>
            <Problems problems={problems} tone={tone === 'bad' ? 'bad' : 'warn'} />
          </li>
        ))}
      </ul>
    </>
  )
}

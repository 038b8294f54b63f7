import { Button, Group, Stack } from '@mantine/core'
import { IconAlertTriangle, IconPlayerPlayFilled } from '@tabler/icons-react'
import { useEffect, useEffectEvent, useState } from 'react'
import { counted } from '../../../shared/counted'
import { ProblemError } from '../../../shared/problem'
import type { CategoryEvent, CategoryRequest } from '../../../shared/teaching'
import { CUT_SHORT, stream } from '../../api/client'
import { useJob, type Watch } from '../../api/useJob'
import { Dialog } from '../../common/Dialog'
import { shortAddress } from '../../common/format'
import { Problems } from '../../common/Problems'
import { Working } from '../../common/Working'
import type { SourceFile } from '../configurator/sourceFile'
import { EDITED_MEANWHILE } from './useTeacher'

type Progress = Extract<CategoryEvent, { type: 'progress' }>
type Found = Extract<CategoryEvent, { type: 'done' }>

/** The end is not known, so the bar is half full at this many pages and never quite fills. */
const USUAL_PAGES = 8

async function findCategory(request: CategoryRequest, { signal, onProgress }: Watch<Progress>): Promise<Found> {
  for await (const events of stream('category', request, signal)) {
    for (const event of events) {
      if (event.type === 'failed') throw new ProblemError(event.problem)
      if (event.type === 'done') return event
      onProgress(event)
    }
  }
  throw new ProblemError(CUT_SHORT)
}

interface Props {
  /** The product page. */
  url: string
  configurator: number
  file: SourceFile
  onWritten: () => void
  onBrowse: () => void
  onClose: () => void
}

/** Searches as soon as it opens, and writes the path that it finds. */
export function CategoryDialog({ url, configurator, file, onWritten, onBrowse, onClose }: Props) {
  const { state, start } = useJob<Progress>()
  const [found, setFound] = useState<Found>()
  const [listing, setListing] = useState<string>()
  const latest = useEffectEvent(() => file)

  const search = useEffectEvent((wanted?: string) => {
    const draft = file.current()
    if (!draft) return
    setListing(wanted)
    void start(async (watch) => {
      const result = await findCategory({ ...draft, configurator, url, listing: wanted }, watch)
      watch.signal.throwIfAborted()
      if (latest().current()?.text !== draft.text) throw new ProblemError(EDITED_MEANWHILE)
      latest().write(result.text, ['configurators', configurator, 'path'])
      onWritten()
      return result
    }, setFound)
  })
  useEffect(() => search(), [])

  const progress = state.kind === 'running' ? state.progress : null
  const pagesRead = progress?.pagesRead ?? 0
  const isDone = state.kind === 'idle' && found
  return (
    <Dialog title="Whole category" size={480} onClose={onClose}>
      <Stack gap="sm">
        {state.kind === 'running' && (
          <Working
            message={progress?.message ?? 'Reading the product page…'}
            detail={`${counted(pagesRead, 'page')} read`}
            share={pagesRead / (pagesRead + USUAL_PAGES)}
          />
        )}
        {state.kind === 'failed' && <Problems problems={[state.problem]} />}
        {isDone && (
          <div className="category" role="status">
            <strong>
              <bdi>{found.category.name}</bdi>: {counted(found.productCount, 'product')}
            </strong>
            <span className="muted clip">{shortAddress(found.category.url)}</span>
            <span>The path to them is now in the source file.</span>
          </div>
        )}
        {isDone &&
          found.doubts.map((doubt) => (
            <p key={doubt} className="notice" data-tone="warn">
              <IconAlertTriangle size={14} /> {doubt}
            </p>
          ))}
        {state.kind !== 'running' && found && found.others.length > 0 && (
          <fieldset className="choices categories">
            <legend className="caption">Or take another that lists this product</legend>
            {found.others.map((other) => (
              <button key={other.url} type="button" className="choice" onClick={() => search(other.url)}>
                <bdi className="clip">{other.name}</bdi>
                <span className="muted clip">{shortAddress(other.url, url)}</span>
              </button>
            ))}
          </fieldset>
        )}
        <Group gap="xs" justify="end">
          <Button variant="default" onClick={onClose}>
            {state.kind === 'running' ? 'Cancel' : 'Close'}
          </Button>
          {state.kind === 'failed' && (
            <Button autoFocus onClick={() => search(listing)}>
              Try again
            </Button>
          )}
          {isDone && (
            <Button autoFocus leftSection={<IconPlayerPlayFilled size={11} />} onClick={onBrowse}>
              Browse
            </Button>
          )}
        </Group>
      </Stack>
    </Dialog>
  )
}

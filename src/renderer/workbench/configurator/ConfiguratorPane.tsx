import { Button, Tooltip } from '@mantine/core'
import {
  IconArrowBackUp,
  IconCookie,
  IconHistory,
  IconKey,
  IconPencil,
  IconPlayerPlayFilled,
} from '@tabler/icons-react'
import { type ReactNode, type RefObject, useState } from 'react'
import { counted } from '../../../shared/counted'
import type { SourceResult } from '../../../shared/source/read'
import { readSource } from '../../../shared/source/read'
import { BusyButton } from '../../common/BusyButton'
import { IconButton } from '../../common/IconButton'
import { notify, notifyFailure } from '../../common/notify'
import { useShortcuts, withKeys } from '../../common/shortcuts'
import { Pane } from '../Pane'
import type { Samples } from '../useSamples'
import { ConflictDialog } from './ConflictDialog'
import { CookiesDialog } from './CookiesDialog'
import { FeedButton } from './FeedButton'
import { copyMergedFeed, useRevisions, useSecrets } from './queries'
import { RevisionsDialog } from './RevisionsDialog'
import { SecretsDialog } from './SecretsDialog'
import { SourceEditor, type SourceEditorHandle } from './SourceEditor'
import { fileOf } from './sourceFile'
import type { Editing } from './useEditing'
import type { OpenSource } from './useOpenSource'
import './configurator.css'

const NO_ERRORS: never[] = []

interface Props {
  source: OpenSource
  /** Another source has been chosen, and is still loading. */
  isLeaving: boolean
  reading: SourceResult
  editing: Editing
  samples: Samples
  editor: RefObject<SourceEditorHandle | null>
  sampleBar: ReactNode
  /** Stands beside the editor. */
  aside: ReactNode
  onBrowse: () => void
  onRename: () => void
}

export function ConfiguratorPane(props: Props) {
  const { source, isLeaving, reading, editing, samples, editor, sampleBar, aside, onBrowse, onRename } = props
  const { id, text, saved, hasDraft } = source
  const { conflict, rereadable } = editing
  const [dialog, setDialog] = useState<'revisions' | 'secrets' | 'cookies' | null>(null)
  const revisions = useRevisions(id, dialog === 'revisions')
  const { secrets, set: setSecrets } = useSecrets(source, reading.ok ? reading.source : undefined)
  const unset = secrets.filter(({ isSet }) => !isSet).map(({ name }) => name)
  const errors = reading.ok ? NO_ERRORS : reading.errors
  const [error] = errors

  /** Runs `action` if the text, to its last keystroke, has no error, and goes to the first error if it has. */
  const whenValid = (what: string, action: () => void) => () => {
    const latest = readSource(editing.current()?.text ?? text)
    if (latest.ok) return action()
    editor.current?.goTo(latest.errors[0]?.range[0] ?? 0)
    notify(`Correct line ${latest.errors[0]?.line} before you ${what}.`)
  }
  const save = whenValid('save', () => editing.save().catch(notifyFailure))
  const browse = whenValid('browse', onBrowse)
  useShortcuts({ save, browse })

  function discard() {
    editing.discard()
    notify('Draft discarded. Undo in the editor brings it back.')
  }

  const tools = (
    <>
      <strong className="clip" title={id}>
        <bdi>{id}</bdi>
      </strong>
      {!saved && <IconButton icon={IconPencil} label="Change the id" mx={-4} onClick={onRename} />}
      <output className="grow clip saved-state" aria-label="Saved or not">
        {hasDraft ? (
          <span className="pill" data-tone="warn">
            {saved ? 'unsaved draft' : 'never saved'}
          </span>
        ) : (
          <span className="muted">saved, revision {saved?.revision}</span>
        )}
      </output>
      {hasDraft && saved && <IconButton icon={IconArrowBackUp} label="Discard the draft" onClick={discard} />}
      {secrets.length > 0 && <IconButton icon={IconKey} label="Secrets" onClick={() => setDialog('secrets')} />}
      <IconButton icon={IconCookie} label="Cookies" onClick={whenValid('paste cookies', () => setDialog('cookies'))} />
      <IconButton icon={IconHistory} label="Revisions" disabled={!saved} onClick={() => setDialog('revisions')} />
      <FeedButton saved={saved} onCopyMerged={copyMergedFeed} />
      <Tooltip label={withKeys('Save', 'save')}>
        <BusyButton
          variant="default"
          size="compact-xs"
          px={12}
          disabled={!hasDraft}
          loading={editing.isSaving}
          onClick={save}
        >
          Save
        </BusyButton>
      </Tooltip>
      <Tooltip label={withKeys('Run it without storing anything', 'browse')}>
        <Button size="compact-xs" px={12} leftSection={<IconPlayerPlayFilled size={11} />} onClick={browse}>
          Browse
        </Button>
      </Tooltip>
    </>
  )

  return (
    <Pane name="configurator" label="Configurator" tools={tools}>
      {rereadable > 0 && (
        <div className="bar offer" data-tone="note" role="status">
          <span className="grow">
            The rules changed. Read {counted(rereadable, 'stored item')} again with them? Items keep their ids.
          </span>
          <Button size="compact-xs" onClick={editing.reread}>
            Read again
          </Button>
          <Button size="compact-xs" variant="default" onClick={editing.declineReread}>
            Not now
          </Button>
        </div>
      )}
      {unset.length > 0 && (
        <div className="bar offer" data-tone="warn" role="status">
          <span className="grow">
            Not set for this site yet: <code className="mono">{unset.join(', ')}</code>
          </span>
          <Button size="compact-xs" variant="default" onClick={() => setDialog('secrets')}>
            Set secrets…
          </Button>
        </div>
      )}
      <div className="editor-row">
        <SourceEditor
          ref={editor}
          id={id}
          text={text}
          isReadOnly={isLeaving}
          errors={errors}
          lastTrial={samples.trials.last}
          onType={editing.type}
          onCursor={samples.moveCursor}
        />
        {aside}
      </div>
      {error ? (
        <button
          type="button"
          className="bar error-bar"
          title={`${error.message} ${error.fix}`}
          onClick={() => editor.current?.goTo(error.range[0])}
        >
          <strong>Line {error.line}</strong>
          <span className="clip grow">
            {error.message} {error.fix}
          </span>
          {errors.length > 1 && <strong>{errors.length - 1} more</strong>}
        </button>
      ) : (
        sampleBar
      )}

      {conflict && (
        <ConflictDialog
          theirs={conflict}
          draft={text}
          onSave={() => void editing.save({ baseRevision: conflict.revision }).catch(notifyFailure)}
          onDiscard={discard}
          onClose={editing.closeConflict}
        />
      )}
      {dialog === 'revisions' && (
        <RevisionsDialog
          source={source}
          revisions={revisions}
          onRestore={(restored) => editing.save({ text: restored, baseRevision: saved?.revision })}
          onClose={() => setDialog(null)}
        />
      )}
      {dialog === 'cookies' && (
        <CookiesDialog
          file={fileOf(editing, editor)}
          hasLogin={reading.ok && !!reading.source.login}
          onChanged={samples.trials.retry}
          onClose={() => setDialog(null)}
        />
      )}
      {dialog === 'secrets' && (
        <SecretsDialog
          secrets={secrets}
          onSet={(values) => setSecrets(values).then(samples.trials.retry)}
          onClose={() => setDialog(null)}
        />
      )}
    </Pane>
  )
}

import { useState } from 'react'
import type { Revision } from '../../../shared/api'
import type { Loadable } from '../../api/queries'
import { Loaded } from '../../common/Blank'
import { FormDialog } from '../../common/Dialog'
import { formatMoment, isolated } from '../../common/format'
import { VirtualList } from '../../common/VirtualList'
import { DiffView } from '../../monaco/DiffView'
import type { OpenSource } from './useOpenSource'

interface Props {
  source: OpenSource
  revisions: Loadable<Revision[]>
  onRestore: (text: string) => Promise<void>
  onClose: () => void
}

export function RevisionsDialog({ source, revisions, onRestore, onClose }: Props) {
  const [picked, setPicked] = useState<number>()
  const all = revisions.kind === 'ready' ? revisions.value : []
  const chosen =
    all.find(({ revision }) => revision === picked) ?? all.find(({ text }) => text !== source.text) ?? all[0]
  const note = source.hasDraft
    ? 'Restoring takes the place of your draft; Undo brings that back.'
    : 'Restoring saves a new revision, so nothing is lost.'

  return (
    <FormDialog
      title={`Revisions of ${isolated(source.id)}`}
      size={1180}
      submitLabel={`Restore revision ${chosen?.revision ?? ''}`}
      canSubmit={!!chosen && chosen.text !== source.text}
      aside={<span className="muted">{note}</span>}
      onSubmit={() => chosen && onRestore(chosen.text)}
      onClose={onClose}
    >
      <Loaded state={revisions}>
        {() =>
          chosen && (
            <div className="revisions">
              <VirtualList
                label="Revisions"
                rows={all}
                rowHeightPx={44}
                selectedIndex={all.indexOf(chosen)}
                onSelect={({ revision }) => setPicked(revision)}
              >
                {({ revision, saved }) => (
                  <div className="grow">
                    Revision {revision}{' '}
                    {revision === all[0]?.revision && (
                      <span className="pill" data-tone="good">
                        in use
                      </span>
                    )}
                    <div className="muted clip">{formatMoment(saved)}</div>
                  </div>
                )}
              </VirtualList>
              <DiffView
                before={{ label: `Revision ${chosen.revision}`, text: chosen.text }}
                after={{ label: source.hasDraft ? 'Your draft' : 'In use now', text: source.text }}
              />
            </div>
          )
        }
      </Loaded>
    </FormDialog>
  )
}

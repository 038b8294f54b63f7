import { Button } from '@mantine/core'
import { IconColumns3 } from '@tabler/icons-react'
import { useState } from 'react'
import type { Column, ColumnProposal, CurationApi } from '../../../shared/archive'
import { counted } from '../../../shared/counted'
import { Blank, Loaded } from '../../common/Blank'
import { Dialog } from '../../common/Dialog'
import { VirtualList } from '../../common/VirtualList'
import { ColumnForm } from './ColumnForm'
import { useVocabulary } from './queries'

const NEW_COLUMN: Column = { name: '', fields: [] }

export function VocabularyDialog({ onClose }: { onClose: () => void }) {
  const vocabulary = useVocabulary()
  return (
    <Dialog title="Vocabulary" size={900} onClose={onClose}>
      <div className="curation-body vocabulary">
        <Loaded state={vocabulary}>{(loaded) => <Columns {...loaded} />}</Loaded>
      </div>
    </Dialog>
  )
}

function Columns({ columns, proposals, fields }: ReturnType<CurationApi['getVocabulary']>) {
  // A place, so that the next proposal comes up when one is settled.
  const [place, setPlace] = useState<number | 'new'>(0)
  const rows: (Column | ColumnProposal)[] = [...proposals, ...columns]
  const index = place === 'new' ? -1 : Math.min(place, rows.length - 1)
  const chosen = place === 'new' ? NEW_COLUMN : rows[index]
  const newButton = (
    <Button variant="default" disabled={fields.length === 0} onClick={() => setPlace('new')}>
      New column
    </Button>
  )
  if (!chosen) {
    return (
      <Blank icon={IconColumns3} title="Nothing to propose" action={newButton}>
        Where sources have custom fields that mean the same under different names, such as “price” and “cost”, they can
        be exported as one column.
      </Blank>
    )
  }
  return (
    <div className="vocabulary-panes">
      <div>
        <VirtualList
          label="Columns"
          rows={rows}
          rowHeightPx={44}
          selectedIndex={index}
          onSelect={(_, at) => setPlace(at)}
        >
          {(row) => (
            <>
              <div className="grow">
                <bdi className="curation-name clip">{row.name}</bdi>
                <div className="muted">{counted(row.fields.length, 'source')}</div>
              </div>
              <span className="pill" data-tone={'reason' in row ? 'note' : 'good'}>
                {'reason' in row ? 'proposed' : 'confirmed'}
              </span>
            </>
          )}
        </VirtualList>
        {newButton}
      </div>
      <ColumnForm
        key={JSON.stringify([chosen.name, chosen.fields, 'reason' in chosen])}
        column={chosen}
        offered={fields}
        onDone={() => place === 'new' && setPlace(0)}
      />
    </div>
  )
}

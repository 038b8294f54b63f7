import { TextInput } from '@mantine/core'
import { IconSearch } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { type KeyboardEvent, useId, useMemo, useState } from 'react'
import { flushSync } from 'react-dom'
import type { Monitor } from '../../../shared/monitor'
import { loadable, monitorQuery } from '../../api/queries'
import { Dialog } from '../../common/Dialog'
import { Problems } from '../../common/Problems'
import { handleKeys, SHORTCUTS } from '../../common/shortcuts'
import { useStateOf } from '../../common/state'
import { byTitle } from '../../workbench/sources/entries'
import { ChoiceRow, SEARCH_KEYS } from './ChoiceRow'
import { type Choice, type Command, choicesFor, commandEntry, sourceEntry } from './choices'
import './palette.css'

export interface PaletteExits {
  commands: Command[]
  onOpenSource: (id: string) => void
  onSearch: (text: string) => void
}

const MOST_SHOWN = 50

const sourceEntries = ({ sources }: Monitor) => byTitle(sources).map(sourceEntry)
const reveal = (row: HTMLElement | null) => row?.scrollIntoView({ block: 'nearest' })

export function Palette({ commands, onOpenSource, onSearch, onClose }: PaletteExits & { onClose: () => void }) {
  const id = useId()
  const [typed, setTyped] = useState('')
  const [wanted, setWanted] = useStateOf<number>(typed, 0)
  // It does not follow the scans, which would move the rows under the operator's hand.
  const query = useQuery({ ...monitorQuery, select: sourceEntries, notifyOnChangeProps: ['status'] })
  const sources = loadable(query)
  const all = useMemo(
    () => choicesFor(typed, [...commands.map(commandEntry), ...(query.data ?? [])]),
    [typed, commands, query.data],
  )
  const shown = all.filter(({ kind }, at) => at < MOST_SHOWN || kind === 'search')
  const active = Math.min(wanted, shown.length - 1)

  function take(choice: Choice | undefined) {
    if (!choice) return
    // First, as closing gives the focus back, and what was chosen may move it.
    flushSync(onClose)
    if (choice.kind === 'command') choice.command.run()
    else if (choice.kind === 'source') onOpenSource(choice.source.id)
    else onSearch(choice.text)
  }

  function onKeyDown({ nativeEvent }: KeyboardEvent) {
    // These keys also pick among an input method's candidates.
    if (nativeEvent.isComposing) return
    const step = (by: number) => () => setWanted((active + by + shown.length) % shown.length)
    handleKeys(nativeEvent, {
      ArrowDown: step(1),
      ArrowUp: step(-1),
      Enter: () => take(shown[active]),
      [SEARCH_KEYS]: () => take(shown.find(({ kind }) => kind === 'search')),
      [SHORTCUTS.palette.keys]: onClose,
    })
  }

  const rowProps = (choice: Choice, at: number) => ({
    id: id + at,
    role: 'option',
    'aria-selected': at === active,
    ref: at === active ? reveal : undefined,
    onClick: () => take(choice),
  })
  const leftOut = all.length - shown.length
  return (
    <Dialog title="Command palette" size={600} onClose={onClose}>
      <TextInput
        data-autofocus
        role="combobox"
        aria-label="Command, source or search"
        aria-expanded
        aria-autocomplete="list"
        aria-controls={id}
        aria-activedescendant={id + active}
        placeholder="A command, a source, or words to search the archive for"
        autoComplete="off"
        spellCheck={false}
        leftSection={<IconSearch size={15} />}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
        onKeyDown={onKeyDown}
      />
      <div id={id} className="palette-choices" role="listbox" aria-label="Choices">
        {shown.map((choice, at) => (
          <div key={keyOf(choice)} {...rowProps(choice, at)}>
            <ChoiceRow choice={choice} />
          </div>
        ))}
      </div>
      {sources.kind === 'failed' && <Problems problems={[sources.problem]} />}
      <p className="muted palette-note" role="status">
        {sources.kind === 'loading' && 'Loading the sources…'}
        {sources.kind === 'ready' && shown[0]?.kind === 'search' && 'No command or source matches.'}
        {leftOut > 0 && `${leftOut.toLocaleString('en')} more. Type to narrow them.`}
      </p>
    </Dialog>
  )
}

function keyOf(choice: Choice): string {
  if (choice.kind === 'search') return choice.kind
  return `${choice.kind} ${choice.kind === 'source' ? choice.source.id : choice.command.label}`
}

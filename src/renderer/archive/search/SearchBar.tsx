import { CloseButton, SegmentedControl, TextInput } from '@mantine/core'
import { IconArrowLeft, IconSearch } from '@tabler/icons-react'
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef } from 'react'
import type { Problem } from '../../../shared/problem'
import { IconButton } from '../../common/IconButton'
import { Problems } from '../../common/Problems'
import { handleKeys } from '../../common/shortcuts'
import type { Moves, View } from '../useView'
import { DateMenu } from './DateMenu'
import { orderOf } from './query'
import { SyntaxHelp } from './SyntaxHelp'

interface Props {
  view: View
  moves: Moves
  wrongQuery: Problem | null
  /** Goes on into the list. */
  onEnter: () => void
  /** Stands beside the box. */
  children?: ReactNode
}

export function SearchBar({ view, moves, wrongQuery, onEnter, children }: Props) {
  const box = useRef<HTMLInputElement>(null)
  const problemId = useId()
  // Enter may have left the box before the answer came.
  const isWrong = wrongQuery !== null
  useEffect(() => {
    if (isWrong) box.current?.focus()
  }, [isWrong])

  function enter() {
    moves.finishTyping()
    if (!wrongQuery || view.typed.trim() !== view.query.text) onEnter()
  }
  function clear() {
    moves.type('')
    moves.finishTyping()
    box.current?.focus()
  }
  function onKeyDown({ nativeEvent }: KeyboardEvent) {
    // An input method uses these same keys to choose its characters.
    if (!nativeEvent.isComposing)
      handleKeys(nativeEvent, { Enter: enter, ArrowDown: enter, Escape: view.typed ? clear : enter })
  }

  return (
    <search className="bar search-bar">
      <IconButton icon={IconArrowLeft} label="Back" disabled={!moves.back} onClick={moves.back ?? undefined} />
      <div className="search-box">
        <TextInput
          ref={box}
          size="xs"
          role="searchbox"
          aria-label="Search the archive"
          aria-errormessage={wrongQuery ? problemId : undefined}
          placeholder="Search the archive"
          autoComplete="off"
          spellCheck={false}
          value={view.typed}
          error={isWrong}
          leftSection={<IconSearch size={15} />}
          rightSection={view.typed && <CloseButton size="sm" aria-label="Clear the search" onClick={clear} />}
          onChange={(event) => moves.type(event.target.value)}
          onKeyDown={onKeyDown}
        />
        {wrongQuery && (
          <div id={problemId} className="wrong-query" aria-live="polite">
            <Problems problems={[wrongQuery]} />
          </div>
        )}
      </div>
      <SyntaxHelp />
      {children}
      <span className="grow" />
      {view.shows === 'items' && (
        <>
          <DateMenu dates={view.query} onChange={moves.narrow} />
          <SegmentedControl
            size="xs"
            aria-label="Order"
            className="choice"
            withItemsBorders={false}
            data={[
              { value: 'best', label: 'Best', disabled: !view.query.text },
              { value: 'newest', label: 'Newest' },
            ]}
            value={orderOf(view)}
            onChange={moves.sort}
          />
        </>
      )}
    </search>
  )
}

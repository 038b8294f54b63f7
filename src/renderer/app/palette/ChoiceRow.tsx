import { Kbd } from '@mantine/core'
import { IconRss, IconSearch } from '@tabler/icons-react'
import { keyNames, SHORTCUTS } from '../../common/shortcuts'
import { STATES } from '../../workbench/sources/states'
import type { Choice } from './choices'

export const SEARCH_KEYS = 'shift+Enter'

const Keys = ({ keys }: { keys: string }) => (
  <span className="palette-keys" aria-hidden>
    {keyNames(keys).map((name) => (
      <Kbd key={name} size="xs">
        {name}
      </Kbd>
    ))}
  </span>
)

export function ChoiceRow({ choice }: { choice: Choice }) {
  if (choice.kind === 'command') {
    const { icon: Glyph, label, shortcut } = choice.command
    return (
      <>
        <Glyph size={15} stroke={1.75} />
        <span className="clip grow">{label}</span>
        {shortcut && <Keys keys={SHORTCUTS[shortcut].keys} />}
      </>
    )
  }
  if (choice.kind === 'search') {
    return (
      <>
        <IconSearch size={15} stroke={1.75} />
        <span className="clip grow">
          Search the archive for “<bdi>{choice.text}</bdi>”
        </span>
        <Keys keys={SEARCH_KEYS} />
      </>
    )
  }
  const { id, title, state } = choice.source
  return (
    <>
      <IconRss size={15} stroke={1.75} />
      <bdi className="clip">{title || id}</bdi> <bdi className="muted clip">{title && title !== id && id}</bdi>
      {state !== 'ok' && state !== 'new' && (
        <span className="pill" data-tone={STATES[state].tone}>
          {state}
        </span>
      )}
    </>
  )
}

import type { Icon } from '@tabler/icons-react'
import type { SourceSummary } from '../../../shared/api'
import type { ShortcutName } from '../../common/shortcuts'
import { folded } from '../../workbench/sources/entries'

export interface Command {
  label: string
  icon: Icon
  /** Other words that it is found by. */
  words?: string
  shortcut?: ShortcutName
  run(): void
}

export type Choice =
  { kind: 'command'; command: Command } | { kind: 'source'; source: SourceSummary } | { kind: 'search'; text: string }

/** A choice, and the folded texts that it is found by. */
export interface Entry {
  choice: Choice
  names: string[]
  searched: string
}

const entryOf = (choice: Choice, names: string[], more: string): Entry => ({
  choice,
  names: names.map(folded),
  searched: folded([...names, more].join(' ')),
})

export const commandEntry = (command: Command): Entry =>
  entryOf({ kind: 'command', command }, [command.label], command.words ?? '')

export const sourceEntry = (source: SourceSummary): Entry =>
  entryOf({ kind: 'source', source }, [source.title, source.id], URL.parse(source.start)?.host ?? '')

/** The best first. */
const CLOSENESS: ((name: string, text: string) => boolean)[] = [
  (name, text) => name === text,
  (name, text) => name.startsWith(text),
  (name, text) => name.includes(` ${text}`),
  (name, text) => name.includes(text),
]

/** The entries that hold every typed word, the closest first and otherwise in their order, and then a search. */
export function choicesFor(typed: string, entries: Entry[]): Choice[] {
  const words = folded(typed).split(/\s+/).filter(Boolean)
  if (words.length === 0) return entries.map(({ choice }) => choice)
  const text = words.join(' ')
  const found = entries.filter(({ searched }) => words.every((word) => searched.includes(word)))
  const close = CLOSENESS.flatMap((isSo) => found.filter(({ names }) => names.some((name) => isSo(name, text))))
  return [...[...new Set([...close, ...found])].map(({ choice }) => choice), { kind: 'search', text: typed.trim() }]
}

import { Button, TextInput } from '@mantine/core'
import { IconCheck, IconCornerDownLeft } from '@tabler/icons-react'
import { type ReactNode, useRef, useState } from 'react'
import type { ValueType } from '../../../shared/source/types'
import type { Aim, Pointed } from '../../../shared/teaching'
import { aimAsWritten, aimName, fieldOf, isCore } from './aims'
import { likelyLink, likelyType } from './guess'
import { placesOf, placeTaking } from './labels'
import { aimTaking, freeName, type Group, levelsOf, namesAt } from './offers'
import type { Marking } from './useMarking'
import { AFTER_LABEL, Choice, ValueOptions } from './ValueOptions'

const SHOWN_CHARACTERS = 300
const LINKS: Aim = { kind: 'links' }
const NO_FIELD: string[] = []

interface Props {
  marking: Marking
  /** Undefined until the server has answered. */
  whole: Pointed | undefined
  /** What `attr` takes of it. */
  part: Pointed | undefined
  /** The pick if it has a link, or the link that lies over it. */
  linked: Pointed | undefined
  isElement: boolean
  attr: string
  name: string
  onAttr: (attr: string) => void
  onName: (name: string) => void
  onWiden: (node: number) => void
  onAssign: (aim: Aim, excludes?: boolean) => void
}

/** A button of the menu. Enter presses the default one. */
function Action({
  isDefault = false,
  children,
  onClick,
}: {
  isDefault?: boolean
  children: ReactNode
  onClick(): void
}) {
  return (
    <Button
      size="compact-xs"
      variant={isDefault ? 'filled' : 'default'}
      data-default={isDefault}
      rightSection={isDefault && <IconCornerDownLeft size={12} />}
      onClick={onClick}
    >
      {children}
    </Button>
  )
}

export function MarkForm(props: Props) {
  const { marking, whole, part, linked, isElement, attr, name, onAttr, onName, onWiden, onAssign } = props
  const { rules, labels, errand, lastAim, subject, lastDepth, hasItems } = marking
  const openList = lastAim?.kind === 'list' && isElement ? lastAim : undefined
  const [group, setGroup] = useState<Group | null>(openList ? 'records' : null)
  const [chosenLevel, setLevel] = useState<number>()
  const [options, setOptions] = useState<{ type?: ValueType; all?: boolean }>({})
  const input = useRef<HTMLInputElement>(null)
  const isTarget = subject?.depth === lastDepth

  const pointed = group ? whole : part && { ...part, caption: whole?.caption ?? null }
  const levels = pointed ? levelsOf(labels, pointed, group) : [NO_FIELD]
  const level = levels[chosenLevel ?? -1] ?? levels.at(-1) ?? NO_FIELD
  const own = [pointed, attr === AFTER_LABEL ? whole : undefined]
    .map((each) => each && aimTaking(labels, group ? 'records' : 'value', each))
    .find(Boolean)
  const known = group ? (openList ?? own) : errand?.aim.kind === 'value' ? errand.aim : own
  const field = fieldToAssign()

  function fieldToAssign(): string[] {
    if (name.trim()) return [...level, name.trim()]
    if (known && chosenLevel === undefined) return fieldOf(known)
    if (group && level.length === 0 && !(hasItems && pointed?.within)) return []
    return [...level, pointed ? freeName(rules, level, pointed, group) : '']
  }

  function aimFor(to: string[]): Aim {
    if (group) return { kind: group, field: to }
    const written = aimAsWritten(rules, to)
    const all = options.all ?? written.all
    const type = options.type ?? written.type ?? (pointed && likelyType(pointed, to.at(-1) ?? ''))
    return { kind: 'value', field: to, type: isCore(to) || type === 'text' ? undefined : type, all }
  }

  function toggleGroup(wanted: Group) {
    setGroup(group === wanted ? null : wanted)
    setLevel(undefined)
    if (wanted === 'records' && group !== wanted && whole?.wholeRecord) onWiden(whole.wholeRecord)
    input.current?.focus()
  }

  const aim = aimFor(field)
  const isFollowed = !!linked && !!placeTaking(placesOf(labels, LINKS), linked.place.range)
  const guess = linked && !group && !name.trim() && !known && !attr ? likelyLink(linked) : null
  // On a target that has fields, a link is more often one of them than a further step.
  const takesLinks = !isFollowed && !(isTarget && labels.length > 0)
  const likely = guess === 'links' && !takesLinks ? null : guess
  const ownRecords = whole && aimTaking(labels, 'records', whole)
  const value = pointed?.attributes.find((each) => each.name === attr)?.value ?? pointed?.text
  const top = !isTarget ? 'each entry' : hasItems ? 'each item' : 'the page'

  return (
    <>
      <p className="picked" dir="auto">
        {value?.slice(0, SHOWN_CHARACTERS) || <span className="muted">{pointed?.image ?? (pointed && 'No text')}</span>}
      </p>
      <div className="options">
        {pointed && aim.kind === 'value' && (
          <ValueOptions
            {...{ pointed, aim, attr, onAttr }}
            isElement={isElement}
            onChange={(change) => setOptions({ ...options, ...change })}
          />
        )}
        {(levels.length > 1 || hasItems || !isTarget) && field.length > 0 && (
          <fieldset aria-label="Level">
            <span className="muted">In</span>
            {levels.map((each, at) => (
              <Choice key={each.join()} isChosen={each === level} onClick={() => setLevel(at)}>
                {at === 0 ? top : `› ${each.at(-1)}`}
              </Choice>
            ))}
          </fieldset>
        )}
      </div>
      <div className="naming">
        <TextInput
          ref={input}
          size="xs"
          autoFocus
          data-autofocus
          autoComplete="off"
          spellCheck={false}
          aria-label="Field name"
          placeholder={group && field.length === 0 ? 'Or name a field for them' : 'Name a field'}
          value={name}
          onChange={(event) => onName(event.target.value)}
        />
        <Action isDefault={!likely} onClick={() => onAssign(aim)}>
          {group === 'list' ? 'List of' : group ? 'One of' : 'Assign to'}&nbsp;<bdi>{field.at(-1) ?? 'the items'}</bdi>
        </Action>
      </div>
      <fieldset className="names" aria-label="Fields">
        {group && level.length === 0 && field.length > 0 && (
          <button type="button" className="mono" onClick={() => onAssign(aimFor([]))}>
            items
          </button>
        )}
        {namesAt(rules, level, group).map(({ name: each, hasRule }) => (
          <button key={each} type="button" className="mono" onClick={() => onAssign(aimFor([...level, each]))}>
            {hasRule && <IconCheck size={11} stroke={2.5} aria-hidden />}
            {each}
          </button>
        ))}
      </fieldset>
      <footer>
        {group ? (
          <span className="muted clip">
            {field.length === 0 ? 'Each is an item of the feed.' : 'Then mark the fields inside one.'}
          </span>
        ) : (
          linked && (
            <>
              <Action isDefault={likely === 'links'} onClick={() => onAssign(LINKS, isFollowed)}>
                {isFollowed ? 'Leave out' : marking.hasMarks(LINKS) ? 'Follow these too' : 'Follow links'}
              </Action>
              <Action isDefault={likely === 'next'} onClick={() => onAssign({ kind: 'next' })}>
                Next page
              </Action>
            </>
          )
        )}
        {ownRecords && !group && (
          <Action onClick={() => onAssign(ownRecords, true)}>Not one of {aimName(ownRecords)}</Action>
        )}
        <span className="grow" />
        {isElement && isTarget && (
          <>
            <Choice isChosen={group === 'records'} onClick={() => toggleGroup('records')}>
              Record
            </Choice>
            <Choice isChosen={group === 'list'} onClick={() => toggleGroup('list')}>
              List
            </Choice>
          </>
        )}
      </footer>
    </>
  )
}

import type { Column, ColumnProposal, SourceField } from '../../../shared/archive'
import { counted } from '../../../shared/counted'
import { rejectProposal, removeColumn, saveColumn, vocabularyOf } from '../../scan/archive/curation/vocabulary'
import type { Engine } from '../../scan/engine'
import { findSource } from '../../scan/sources/catalogue'
import { type Globals, withEngine } from '../data'
import { wrongCall } from '../files'
import { type Listing, report, say, tableLines, writeJsonLines } from '../output'

function linesOf(column: Column | ColumnProposal): string[] {
  const proposal = 'reason' in column ? column : undefined
  const rows = column.fields.map(({ source, field }, at) => [
    `  ${source}:${field}`,
    proposal?.samples[at]?.join(' | ').replaceAll('\n', ' ') ?? '',
  ])
  return [`${column.name}: ${proposal ? `proposed. ${proposal.reason}` : 'confirmed'}`, ...tableLines(rows)]
}

export function list(options: Globals & Listing): Promise<void> {
  return withEngine(options, async (engine) => {
    const { columns, proposals } = await vocabularyOf(engine)
    const all = [...columns, ...proposals]
    if (options.format === 'jsonl')
      await writeJsonLines(all.map((each) => ({ ...each, isConfirmed: !('reason' in each) })))
    else if (all.length === 0) report('There are no columns, and no fields of different names seem to mean the same.')
    else say(all.flatMap(linesOf).join('\n'))
  })
}

async function proposalNamed(engine: Engine, name: string): Promise<ColumnProposal> {
  const proposal = (await vocabularyOf(engine)).proposals.find((each) => each.name === name.normalize('NFC'))
  if (!proposal) throw wrongCall(`No column “${name}” is proposed.`, '“feedwright column list” shows the proposals.')
  return proposal
}

async function typedFields(engine: Engine, typed: string[]): Promise<SourceField[]> {
  const { fields, columns } = await vocabularyOf(engine)
  const known = [...fields, ...columns.flatMap((column) => column.fields)]
  return typed.map((text) => {
    const [, id, field] = /^([^:]+):(.+)$/s.exec(text) ?? []
    if (!id || !field) throw wrongCall(`“${text}” names no source.`, 'Write it as SOURCE:FIELD.')
    const source = findSource(engine.store, id, true).id
    const names = new Set(known.flatMap((each) => (each.source === source ? each.field : [])))
    if (names.has(field)) return { source, field }
    throw wrongCall(
      `The latest items of ${source} have no field “${field}”.`,
      `They have: ${[...names].join(', ') || 'none'}.`,
    )
  })
}

export function set(name: string, typed: string[], options: Globals): Promise<void> {
  return withEngine(options, async (engine) => {
    const { store } = engine
    const old = store.vocabulary.columns().find((each) => each.name === name.normalize('NFC'))
    const proposal = typed.length === 0 ? await proposalNamed(engine, name) : undefined
    const fields = proposal?.fields ?? (await typedFields(engine, typed))
    saveColumn(store, { name, fields, oldName: proposal ? (proposal.addsTo ?? undefined) : old?.name })
    say(`${name}: one column of ${counted(fields.length, 'field')}`)
  })
}

export function reject(name: string, options: Globals): Promise<void> {
  return withEngine(options, async (engine) => {
    rejectProposal(engine.store, (await proposalNamed(engine, name)).fields)
    say(`${name}: not to be proposed again`)
  })
}

export function remove(name: string, options: Globals): Promise<void> {
  return withEngine(options, ({ store }) => {
    removeColumn(store, name)
    say(`${name}: removed; its fields have their own names again`)
  })
}

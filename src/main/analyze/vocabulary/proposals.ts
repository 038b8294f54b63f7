import type { Column, ColumnProposal, RejectedField, SourceField } from '../../../shared/archive'
import { groupBy } from '../../../shared/group-by'
import { type Likeness, likenessOf, type Traits } from './likeness'
import { readName } from './names'
import { readValues, signatureOf } from './values'

export interface SampledField extends SourceField {
  /** Of its latest items, as text. */
  values: string[]
}

export interface VocabularyInput {
  fields: SampledField[]
  columns: Column[]
  rejected: RejectedField[]
}

/** Fields of one name and one kind of values, which are judged as one. */
interface Namesakes extends Traits {
  fields: SampledField[]
  group: Group
}

interface Group {
  /** The largest first. */
  members: Namesakes[]
  bySource: Map<string, SampledField>
  column: Column | undefined
  /** The side that it is on, in each rejection that names a field of it. */
  rejections: Map<number, number>
  reasons: Set<string>
}

const POOLED_VALUES = 100
const SHOWN_VALUES = 3
/** Of those that share a word, a value or a form, each is compared with only so many, which keeps the work linear. */
const RIVALS = 6
const INDEXED_VALUES = 20
/** Where more of its sources have both, two names mean two things. */
const MOST_SHARE_WITH_BOTH = 0.2

const idOf = ({ source, field }: SourceField) => JSON.stringify([source, field])

/** As many of the latest values of each. */
function pooled(fields: SampledField[]): string[] {
  const each = Math.ceil(POOLED_VALUES / fields.length)
  return fields.slice(0, POOLED_VALUES).flatMap(({ values }) => values.slice(0, each))
}

function namesakesOf({ fields, columns, rejected }: VocabularyInput): Namesakes[] {
  const columnOf = new Map(columns.flatMap((column) => column.fields.map((field) => [idOf(field), column])))
  const rejectionsOf = groupBy(rejected, idOf)
  const read = fields.map((field) => {
    const values = readValues(field.values)
    return { field, kind: values.kind, signature: signatureOf(values), column: columnOf.get(idOf(field)) }
  })
  const withSignature = groupBy(read, ({ field, signature }) => `${field.source} ${signature}`)
  const groupOfColumn = new Map<Column | undefined, Group>()

  return [...groupBy(read, ({ field, kind, column }) => JSON.stringify([field.field, kind, column?.name])).values()]
    .sort((a, b) => b.length - a.length)
    .map((alike) => {
      const column = alike[0]?.column
      const group: Group = groupOfColumn.get(column) ?? {
        members: [],
        bySource: new Map(column?.fields.map((field) => [field.source, { ...field, values: [] }])),
        column,
        rejections: new Map(),
        reasons: new Set(),
      }
      if (column) groupOfColumn.set(column, group)
      const own = alike.map(({ field }) => field)
      const values = readValues(pooled(own))
      const sole = alike.filter(
        ({ field, signature }) => withSignature.get(`${field.source} ${signature}`)?.length === 1,
      )
      const signature = sole.length > alike.length / 2 ? signatureOf(values) : null
      const namesakes = { fields: own, name: readName(own[0]?.field ?? ''), values, signature, group }
      group.members.push(namesakes)
      for (const field of own) {
        group.bySource.set(field.source, field)
        for (const { rejection, side } of rejectionsOf.get(idOf(field)) ?? []) group.rejections.set(rejection, side)
      }
      return namesakes
    })
}

function cuesOf({ name, values, signature }: Namesakes): string[] {
  const { words, letters } = name
  const ofName = [`=${words}`, `=${letters}`, `<${letters.slice(0, 3)}`, `>${letters.slice(-3)}`, ...words]
  const lowest = [...values.telling].sort().slice(0, INDEXED_VALUES)
  const ofValues = [...lowest.map((value) => `"${value}`), ...(signature ? [`#${signature}`] : [])]
  return [...new Set([...ofName, `=${words} ${values.kind}`, ...ofValues])]
}

/** The likest first. */
function likePairs(all: Namesakes[]): (Likeness & { a: Namesakes; b: Namesakes })[] {
  const firstWith = new Map<string, Namesakes[]>()
  const pairs = all.flatMap((b) => {
    const rivals = new Set<Namesakes>()
    for (const cue of cuesOf(b)) {
      const earlier = firstWith.get(cue) ?? []
      for (const rival of earlier) rivals.add(rival)
      if (earlier.length < RIVALS) firstWith.set(cue, [...earlier, b])
    }
    return [...rivals].flatMap((a) => {
      const likeness = likenessOf(a, b)
      return likeness ? { ...likeness, a, b } : []
    })
  })
  return pairs.sort((one, other) => other.score - one.score)
}

function join(a: Group, b: Group, reason: string): void {
  const [kept, added] = b.column || (!a.column && b.bySource.size > a.bySource.size) ? [b, a] : [a, b]
  if (a === b || added.column) return
  if ([...added.rejections].some(([rejection, side]) => (kept.rejections.get(rejection) ?? side) !== side)) return
  const newcomers = [...added.bySource].filter(([source]) => !kept.bySource.has(source))
  if (newcomers.length < (1 - MOST_SHARE_WITH_BOTH) * added.bySource.size) return
  // Likeness does not carry over: the chief name of those that join must be like half of the others.
  const isLike = ({ members: [chief] }: Group, { members }: Group) =>
    members.slice(0, RIVALS).filter((member) => chief && likenessOf(chief, member)).length >=
    Math.min(members.length, RIVALS) / 2
  if (!isLike(added, kept)) return
  for (const [source, field] of newcomers) kept.bySource.set(source, field)
  for (const [rejection, side] of added.rejections) kept.rejections.set(rejection, side)
  for (const each of [...added.reasons, reason]) kept.reasons.add(each)
  for (const member of added.members) {
    member.group = kept
    kept.members.push(member)
  }
}

function proposalOf({ members, bySource, column, reasons }: Group): ColumnProposal[] {
  const fields = [...bySource.values()]
  const known = members.filter(({ name }) => name.isKnown)
  const chief = known.find(({ name }) => name.letters === name.words.join('')) ?? known[0] ?? members[0]
  const name = column?.name ?? chief?.fields[0]?.field ?? ''
  const confirmed = new Set(column?.fields.map(idOf))
  // Fields of one name share a column as it is.
  if (fields.every((each) => each.field === name || confirmed.has(idOf(each)))) return []
  if (fields.length < 2) return []
  const clauses = new Intl.ListFormat('en-GB').format(reasons)
  return [
    {
      name,
      addsTo: column?.name ?? null,
      fields: fields.map(({ source, field }) => ({ source, field })),
      reason: `${clauses.charAt(0).toUpperCase()}${clauses.slice(1)}.`,
      samples: fields.map(({ values }) => [...new Set(values)].slice(0, SHOWN_VALUES)),
    },
  ]
}

/** Which fields of different sources seem to mean the same; those of the most sources first. */
export function proposeColumns(input: VocabularyInput): ColumnProposal[] {
  const all = namesakesOf(input)
  for (const { a, b, reason } of likePairs(all)) join(a.group, b.group, reason)
  const groups = [...new Set(all.map(({ group }) => group))]
  const proposals = groups.flatMap(proposalOf).sort((a, b) => b.fields.length - a.fields.length)
  // One name may stand for two kinds of values, and no two columns may have it.
  const taken = new Set(input.columns.map(({ name }) => name))
  return proposals.map((proposal) => {
    let { name } = proposal
    for (let count = 2; proposal.addsTo === null && taken.has(name); count++) name = `${proposal.name} ${count}`
    taken.add(name)
    return { ...proposal, name }
  })
}

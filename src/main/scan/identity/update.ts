import type { ItemValues } from '../../../shared/item'
import { CORE_FIELDS, type CoreField } from '../../../shared/source/types'
import { addressKey, anchorOf } from '../../extract/address'
import { filterReason } from '../../extract/filter'
import { shareIn, wordsOf } from '../../extract/likeness'
import type { Reading } from '../../extract/reading'
import { isBareDay } from '../../extract/values'
import type { ItemRecord, Items, StoredItem } from '../../store/items'
import { hasNewRules, isStillThere, type Provenance } from './story'

/** A reading, the stored item that it was recognised as, and the keys to know it by from now on. */
export interface Recognition {
  reading: Reading
  item: StoredItem | undefined
  keys: string[]
  hasOwnLink: boolean
  /** Where it stands on its page, from 1. */
  place: number
  /** An article that is now at another address. */
  hasMoved?: boolean
}

export interface Kept {
  seq: number
  title: string | null
  isNew: boolean
  reading: Reading
  /** The item as it was stored until now. */
  before: StoredItem | undefined
  hiddenReason: string | null
}

const VALUE_FIELDS = CORE_FIELDS.filter((field) => field !== 'id')
const SHORTEST_FULL_TEXT = 80

function recordOf({ reading, hasOwnLink }: Recognition, provenance: Provenance): ItemRecord {
  const { configurator, pageKey, rules, idRule, encoding } = provenance
  const { values, byRule, ownId, guid, date, verdict } = reading
  const notes = { byRule, rules, idRule, ownId, guid, encoding, date, hasOwnLink }
  return { values, notes, hiddenReason: filterReason(verdict), configurator, pageKey }
}

/** `winner`, with `other`'s values where it has none and where `prefersOther`. */
function combined(
  winner: ItemRecord,
  other: ItemRecord,
  prefersOther: (field: CoreField) => boolean = () => false,
): ItemRecord {
  const taken = VALUE_FIELDS.filter(
    (field) => other.values[field] !== null && (winner.values[field] === null || prefersOther(field)),
  )
  const values: ItemValues = {
    ...winner.values,
    ...Object.fromEntries(taken.map((field) => [field, other.values[field]])),
  }
  if (taken.includes('content')) values.text = other.values.text
  values.language ??= other.values.language
  values.enclosure ??= other.values.enclosure
  if (other.values.fields) {
    const [own, others] = [winner, other].map((record) => Object.entries(record.values.fields ?? {}))
    const all = [...(own ?? []), ...(others ?? []), ...(own ?? []).filter(([, value]) => value !== null)]
    values.fields = Object.fromEntries(all)
  }
  const byRule = CORE_FIELDS.filter((field) =>
    (taken.some((each) => each === field) ? other : winner).notes.byRule.includes(field),
  )
  const date = taken.includes('published') ? other.notes.date : (winner.notes.date ?? other.notes.date)
  const guid = winner.notes.guid === undefined ? other.notes.guid : winner.notes.guid
  return {
    ...winner,
    values,
    notes: { ...winner.notes, byRule, date, guid, ownId: winner.notes.ownId ?? other.notes.ownId },
  }
}

/** A design that prints the day alone says less than the time that is stored. */
const isDayOf = (day: string | null, time: string | null) =>
  !!day && !!time && isBareDay(day) && !isBareDay(time) && day.slice(0, 10) === time.slice(0, 10)

/** The fields where a new reading is worse than what is stored, or only differs in spelling. */
function keepsOld(
  item: StoredItem,
  fresh: ItemRecord,
  reading: Reading,
  provenance: Provenance,
): (field: CoreField) => boolean {
  const [old, now] = [item.values, fresh.values]
  const isReread = hasNewRules(item, provenance)
  return (field) => {
    if (item.notes.byRule.includes(field) && !fresh.notes.byRule.includes(field)) return true
    if (field === 'published') {
      if (isDayOf(now.published, old.published) || fresh.notes.date?.isOfEdit) return true
      // "Yesterday" and "5 March" name another day as time goes by.
      return !!fresh.notes.date?.isRelative || (!isReread && fresh.notes.date?.printed === item.notes.date?.printed)
    }
    if (field === 'link' && old.link && now.link) {
      const isSameAddress = addressKey(old.link) === addressKey(now.link) && anchorOf(old.link) === anchorOf(now.link)
      return isSameAddress || (!fresh.notes.hasOwnLink && !isReread)
    }
    if (field !== 'content' || !old.text) return false
    const isShort = old.text.length >= SHORTEST_FULL_TEXT && (now.text?.length ?? 0) < old.text.length / 2
    // A notice has no paywall: a short text in new words is its correction.
    const isStub =
      !now.text || (isShort && (fresh.notes.hasOwnLink || shareIn(wordsOf(now.text), wordsOf(old.text)) >= 0.6))
    // New rules may cut less on purpose, if the rest is still on the page.
    return isStub && !(now.text && isReread && isStillThere(item, reading))
  }
}

/** What the operator has turned off or taken out of the rules is not kept. */
function withoutDropped(item: StoredItem, { fieldsOff, customFields }: Provenance): StoredItem {
  const fields = Object.entries(item.values.fields ?? {}).filter(([name]) => customFields.includes(name))
  const off = [...fieldsOff, ...(fieldsOff.includes('content') ? ['text'] : [])].filter((name) => name in item.values)
  const values = {
    ...item.values,
    ...Object.fromEntries(off.map((name) => [name, null])),
    fields: fields.length > 0 ? Object.fromEntries(fields) : null,
  }
  return { ...item, values }
}

function updated(item: StoredItem, recognition: Recognition, provenance: Provenance): ItemRecord {
  if (item.isPurged) return item
  const { reading } = recognition
  const fresh = recordOf(recognition, provenance)
  const isFirstConfigurator = provenance.configurator < item.configurator
  if (isFirstConfigurator && !item.hasArrived) return combined(fresh, item)
  const hasMoved = item.place === 0 || !!recognition.hasMoved
  const isAtHome = provenance.configurator === item.configurator && (provenance.pageKey === item.pageKey || hasMoved)
  const mayChange = isFirstConfigurator || isAtHome || hasNewRules(item, provenance)
  if (!mayChange) return combined(item, fresh)
  const old = hasNewRules(item, provenance) ? withoutDropped(item, provenance) : item
  return combined(fresh, old, keepsOld(old, fresh, reading, provenance))
}

const essence = ({ values, notes, hiddenReason, configurator, pageKey }: ItemRecord) =>
  JSON.stringify([values, notes, hiddenReason, configurator, pageKey])

/** Stores a reading as a new item, or as news of a known one. */
export function keep(items: Items, recognition: Recognition, provenance: Provenance, nowMs: number): Kept {
  const { item, keys, place } = recognition
  const record = item ? updated(item, recognition, provenance) : recordOf(recognition, provenance)
  const seq = item?.seq ?? items.insert(record, place, nowMs, provenance.isBacklog?.(record.values.published))
  if (item && essence(record) !== essence(item)) items.update(item, record, nowMs)
  const isAtHome = record.pageKey === provenance.pageKey && record.configurator === provenance.configurator
  if (item && isAtHome && item.place !== place) items.setPlace(seq, place)
  items.addKeys(seq, keys)
  return {
    seq,
    title: record.values.title,
    isNew: !item,
    reading: recognition.reading,
    before: item,
    hiddenReason: record.hiddenReason,
  }
}

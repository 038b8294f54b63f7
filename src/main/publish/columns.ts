import type { Column } from '../../shared/archive'
import type { Item } from '../../shared/item'

/** Gives the items of a merged feed or an export the operator's names for their custom fields. */
export function* underColumns(columns: Column[], items: Iterable<Item>): Iterable<Item> {
  const namesOf = new Map<string, Map<string, string>>()
  for (const { name, fields } of columns) {
    for (const { source, field } of fields) namesOf.set(source, (namesOf.get(source) ?? new Map()).set(field, name))
  }
  for (const item of items) {
    const names = namesOf.get(item.source)
    yield names && item.fields ? { ...item, fields: renamed(item.fields, names, item.source) } : item
  }
}

function renamed(fields: NonNullable<Item['fields']>, names: Map<string, string>, source: string): Item['fields'] {
  const taken = new Set(names.values())
  // A field that has the name of a column, which another field of its source fills, steps aside.
  const freeName = (name: string): string =>
    taken.has(name) || Object.hasOwn(fields, name) ? freeName(`${name} (${source})`) : name
  const nameOf = (field: string) => {
    const name = names.get(field) ?? (taken.has(field) ? freeName(field) : field)
    taken.add(name)
    return name
  }
  return Object.fromEntries(Object.entries(fields).map(([field, value]) => [nameOf(field), value]))
}

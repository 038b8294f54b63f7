import { LIMITS } from '../../../../shared/limits'
import { type ProblemError, wrongInput } from '../../../../shared/problem'
import { type Facet, withFacetValues } from '../../../analyze/search/query'
import type { StoredRubric } from '../../../store/archive/rubrics'
import type { Store } from '../../../store/store'

export const isSameName = (a: string, b: string): boolean =>
  a.normalize('NFC').toLowerCase() === b.normalize('NFC').toLowerCase()

/** The rubric names in a rubric's query. */
export function namedBy({ query }: StoredRubric): string[] {
  const names: string[] = []
  withFacetValues(query ?? '', (facet, name) => {
    if (facet === 'rubric') names.push(name)
    return name
  })
  return names
}

/** Puts the new name of a source or a rubric into the queries that name it. */
export function followRename(store: Store, renamed: Facet, oldName: string, newName: string): void {
  for (const { key, name, query } of store.rubrics.all()) {
    const followed =
      query &&
      withFacetValues(query, (facet, value) => (facet === renamed && isSameName(value, oldName) ? newName : value))
    // It could not be run, and no item could be taken in.
    if (followed && followed.length > LIMITS.queryChars) {
      const message = `With that name, the query of the rubric “${name}” would be too long.`
      throw wrongInput('wrong-rubric', message, 'Shorten that query first, or choose a shorter name.')
    }
    if (followed !== query) store.rubrics.define(key, name, followed)
  }
}

function circular([first, ...others]: StoredRubric[]): ProblemError {
  const way = others.length > 0 ? `, by way of ${others.map(({ name }) => `“${name}”`).join(' and ')}` : ''
  const message = `The rubric “${first?.name}” would be defined by itself${way}.`
  return wrongInput('wrong-rubric', message, 'Take that “rubric:” out of the query.')
}

/** Each comes after those that its query names. Throws where some name each other. */
export function inOrder(rubrics: StoredRubric[]): StoredRubric[] {
  const ordered = new Set<StoredRubric>()
  function place(rubric: StoredRubric, way: StoredRubric[]): void {
    if (way.includes(rubric)) throw circular(way.slice(way.indexOf(rubric)))
    if (ordered.has(rubric)) return
    for (const name of namedBy(rubric))
      for (const named of rubrics.filter((each) => isSameName(each.name, name))) place(named, [...way, rubric])
    ordered.add(rubric)
  }
  for (const rubric of rubrics) place(rubric, [])
  return [...ordered]
}

/** The keys of the rubrics that have these names, or are defined by one that has, however indirectly. */
export function keysAffectedBy(names: string[], rubrics: StoredRubric[]): number[] {
  const affected = [...names]
  return inOrder(rubrics).flatMap((rubric) => {
    if (![rubric.name, ...namedBy(rubric)].some((name) => affected.some((each) => isSameName(each, name)))) return []
    affected.push(rubric.name)
    return rubric.key
  })
}

import { IconX } from '@tabler/icons-react'
import type { Count } from '../../../shared/archive'
import { nameOfDates } from '../search/dates'
import { FACETS, type FacetName, languageName, NO_DATES, toggled, withoutFilters } from '../search/query'
import type { Moves, View } from '../useView'

interface Props {
  view: View
  sources: Count[]
  moves: Moves
}

/** The filters that are in force. */
export function Chips({ view: { query, storyTitle }, sources, moves }: Props) {
  function labelOf(facet: FacetName, value: string): string {
    if (facet === 'languages') return languageName(value)
    return (facet === 'sources' && sources.find((source) => source.value === value)?.label) || value
  }
  const chips = [
    ...(query.story === undefined
      ? []
      : [{ key: 'story', kind: 'Story', label: storyTitle ?? 'One event', undo: { story: undefined } }]),
    ...FACETS.flatMap(({ name, one }) =>
      (query[name] ?? []).map((value) => ({
        key: `${name} ${value}`,
        kind: one,
        label: labelOf(name, value),
        undo: toggled(query, name, value),
      })),
    ),
    ...((query.from ?? query.to)
      ? [{ key: 'dates', kind: 'Dates', label: nameOfDates(query, new Date()), undo: NO_DATES }]
      : []),
  ]
  if (chips.length === 0) return null

  return (
    <fieldset className="filter-chips" aria-label="Filters in force">
      {chips.map(({ key, kind, label, undo }) => (
        <button
          key={key}
          type="button"
          className="filter-chip"
          title={label}
          aria-label={`${kind} ${label}: remove`}
          onClick={() => moves.narrow(undo)}
        >
          <span>{kind}</span> <bdi className="clip">{label}</bdi>
          <IconX size={12} />
        </button>
      ))}
      {chips.length > 1 && (
        <button type="button" className="link" onClick={() => moves.search(withoutFilters(query))}>
          Remove all
        </button>
      )}
    </fieldset>
  )
}

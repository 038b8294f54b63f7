import { Pill, TextInput } from '@mantine/core'
import { useState } from 'react'
import type { Alerting, SavedSearch, SearchQuery } from '../../../shared/archive'
import { LIMITS } from '../../../shared/limits'
import { operatorHint } from '../../../shared/query-hint'
import { call } from '../../api/client'
import { FormDialog } from '../../common/Dialog'
import { Problems } from '../../common/Problems'
import { FACETS, languageName, toggled } from '../search/query'
import { AlertingFields } from './AlertingFields'
import { askPermission } from './permission'
import { changing } from './queries'
import { isSameSearch, lastingPart } from './saved-query'
import './alerts.css'

interface Props {
  /** The search that the screen shows. */
  shown: SearchQuery
  /** Without it, the one on the screen is saved anew. */
  saved?: SavedSearch
  onClose: () => void
}

const valuesOf = (query: SearchQuery) =>
  FACETS.flatMap(({ name, one }) =>
    (query[name] ?? []).map((value) => ({
      name,
      one,
      value,
      label: name === 'languages' ? languageName(value) : value,
    })),
  )

const nameOf = (query: SearchQuery): string =>
  [query.text.trim(), ...valuesOf(query).map(({ label }) => label)]
    .filter(Boolean)
    .join(', ')
    .slice(0, LIMITS.nameChars) || 'All items'

export function SearchDialog({ shown, saved, onClose }: Props) {
  const [name, setName] = useState(saved?.name ?? nameOf(shown))
  const [query, setQuery] = useState(saved?.query ?? lastingPart(shown))
  const [alerting, setAlerting] = useState<Alerting>(saved ?? { channels: [{ kind: 'desktop' }], digest: null })
  const values = valuesOf(query)
  const isNarrower = !saved && (shown.from ?? shown.to ?? shown.story) !== undefined
  const mayTakeShown =
    saved && !isSameSearch(query, lastingPart(shown)) && !isSameSearch(lastingPart(shown), { text: '' })

  function save() {
    const { channels, digest } = alerting
    if (channels.some(({ kind }) => kind === 'desktop')) askPermission()
    return changing(call('saveSearch', { id: saved?.id, name, query, channels, digest }))
  }

  return (
    <FormDialog
      title={saved ? 'Edit the saved search' : 'Save this search'}
      size={540}
      submitLabel="Save"
      canSubmit={name.trim() !== ''}
      onSubmit={save}
      onClose={onClose}
    >
      {saved?.problem && <Problems problems={[saved.problem]} tone="warn" />}
      <TextInput
        size="xs"
        label="Name"
        data-autofocus
        maxLength={LIMITS.nameChars}
        value={name}
        onFocus={(event) => event.target.select()}
        onChange={(event) => setName(event.target.value)}
      />
      <TextInput
        size="xs"
        label="Search for"
        placeholder="Every item"
        descriptionProps={{ fz: 'xs' }}
        description={operatorHint(query.text)}
        inputWrapperOrder={['label', 'input', 'description']}
        spellCheck={false}
        value={query.text}
        onChange={(event) => setQuery({ ...query, text: event.target.value })}
      />
      {values.length > 0 && (
        <Pill.Group>
          {values.map(({ name: facet, one, value, label }) => (
            <Pill
              key={`${facet} ${value}`}
              withRemoveButton
              removeButtonProps={{ 'aria-label': `${one} ${label}: remove`, 'aria-hidden': false, tabIndex: 0 }}
              onRemove={() => setQuery({ ...query, ...toggled(query, facet, value) })}
            >
              {one} <bdi>{label}</bdi>
            </Pill>
          ))}
        </Pill.Group>
      )}
      {mayTakeShown && (
        <button type="button" className="link" onClick={() => setQuery(lastingPart(shown))}>
          Take the search on the screen instead
        </button>
      )}
      {!saved && (
        <span className="muted">
          It gets a feed of its own, and alerts for the items that arrive from now on.
          {isNarrower && ' The dates and the story are left out, so that those can match.'}
        </span>
      )}
      <AlertingFields value={alerting} onChange={setAlerting} />
    </FormDialog>
  )
}

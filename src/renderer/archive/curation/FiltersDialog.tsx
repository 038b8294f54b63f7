import { Button, NativeSelect, Select, TextInput } from '@mantine/core'
import { IconFilter, IconTrash } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import { useState } from 'react'
import type { FilterRule, ItemFilter, SearchQuery } from '../../../shared/archive'
import { counted } from '../../../shared/counted'
import { problemOf } from '../../../shared/problem'
import { call } from '../../api/client'
import { Blank } from '../../common/Blank'
import { BusyButton } from '../../common/BusyButton'
import { Dialog } from '../../common/Dialog'
import { IconButton } from '../../common/IconButton'
import { notifyFailure } from '../../common/notify'
import { Problems } from '../../common/Problems'
import { useSourceNames } from '../queries'
import { CurationList } from './CurationList'
import { changing, useFilters } from './queries'

interface Props {
  isBusy: boolean
  onShow: (query: SearchQuery) => void
  onClose: () => void
}

const KINDS = [
  { value: 'word', label: 'Words', hint: 'Whole words, in the title or the text' },
  { value: 'regex', label: 'Pattern', hint: 'A regular expression, in the title or the text' },
  { value: 'author', label: 'Author', hint: 'A name, as whole words of the author' },
] as const
const SOURCES_OFFERED = 100

const kindOf = (kind: string) => KINDS.find(({ value }) => value === kind) ?? KINDS[0]

export function FiltersDialog({ isBusy, onShow, onClose }: Props) {
  const filters = useFilters()
  const sources = useSourceNames()
  const titles = new Map(sources.map(({ value, label }) => [value, label]))
  return (
    <Dialog title="Filters" size={720} onClose={onClose}>
      <FilterForm sources={sources} />
      <CurationList
        label="Filters"
        rows={filters}
        empty={
          <Blank icon={IconFilter} title="No filters yet">
            A filter keeps items out of feeds and alerts. They stay in the archive, and come back when it is removed.
          </Blank>
        }
        status={isBusy && 'Going through the archive, the latest items first…'}
        actions={
          <Button variant="default" onClick={() => onShow({ text: '', standing: 'filtered' })}>
            Show the filtered items
          </Button>
        }
      >
        {(filter) => <FilterRow key={JSON.stringify({ ...filter, count: 0 })} filter={filter} titles={titles} />}
      </CurationList>
    </Dialog>
  )
}

function FilterForm({ sources }: { sources: { value: string; label: string }[] }) {
  const [rule, setRule] = useState<FilterRule>({ source: null, kind: 'word', value: '' })
  const add = useMutation({
    mutationFn: (added: FilterRule) => changing(call('addFilter', added)),
    // The next one may have been begun meanwhile.
    onSuccess: (_, added) => setRule((typed) => (typed.value === added.value ? { ...typed, value: '' } : typed)),
  })
  const canAdd = rule.value.trim() !== ''
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault()
        if (canAdd) add.mutate(rule)
      }}
    >
      <div className="filter-form">
        <NativeSelect
          size="xs"
          aria-label="Kind"
          data={KINDS.map(({ value, label }) => ({ value, label }))}
          value={rule.kind}
          onChange={(event) => setRule({ ...rule, kind: kindOf(event.target.value).value })}
        />
        <TextInput
          size="xs"
          dir={rule.kind === 'regex' ? 'ltr' : 'auto'}
          aria-label="Keep out"
          data-autofocus
          placeholder={kindOf(rule.kind).hint}
          spellCheck={false}
          value={rule.value}
          onChange={(event) => setRule({ ...rule, value: event.target.value })}
        />
        <Select
          size="xs"
          aria-label="Source"
          placeholder="All sources"
          searchable
          clearable
          clearButtonProps={{ 'aria-label': 'All sources' }}
          limit={SOURCES_OFFERED}
          nothingFoundMessage="No such source"
          data={sources.map(({ value, label }) => ({ value, label }))}
          value={rule.source}
          onChange={(source) => setRule({ ...rule, source })}
        />
        <BusyButton type="submit" disabled={!canAdd} loading={add.isPending}>
          Add
        </BusyButton>
      </div>
      {add.error && <Problems problems={[problemOf(add.error)]} />}
    </form>
  )
}

function FilterRow({ filter, titles }: { filter: ItemFilter; titles: Map<string, string> }) {
  const { id, source, kind, value, effect, count, problem } = filter
  return (
    <li>
      <span className="pill filter-kind" data-tone="plain">
        {kindOf(kind).label}
      </span>
      <div className="grow">
        <bdi className={kind === 'regex' ? 'curation-name clip mono' : 'curation-name clip'} title={value}>
          {value}
        </bdi>
        <div className="muted clip">
          {source === null ? 'All sources' : <bdi>{titles.get(source) ?? source}</bdi>}
          {id === null && (effect === 'include' ? ', whose source file keeps only such items' : ', in its source file')}
        </div>
      </div>
      <span className="muted">{counted(count, 'item')} kept out</span>
      <span className="filter-action">
        {id !== null && (
          <IconButton
            icon={IconTrash}
            label={`Remove ${value}`}
            onClick={() => changing(call('removeFilter', { id })).catch(notifyFailure)}
          />
        )}
      </span>
      {problem && <Problems problems={[problem]} tone="warn" />}
    </li>
  )
}

import { IconX, IconZzz } from '@tabler/icons-react'
import { type Ref, useMemo } from 'react'
import { groupBy } from '../../shared/group-by'
import { type MonitorRow, STATE_ORDER } from '../../shared/monitor'
import { type Filter, tagsIn } from '../workbench/sources/entries'
import { WordsAndTag } from '../workbench/sources/SourceFilter'
import { type Fold, quietOf } from './attention'
import { BADGES } from './parts'
import type { ChangeView } from './useView'

interface Props {
  ref: Ref<HTMLInputElement>
  sources: MonitorRow[]
  candidates: MonitorRow[]
  fold: Fold | undefined
  filter: Filter
  onChange: ChangeView
  /** Goes on into the list. */
  onEnter: () => void
}

export function TableFilter({ ref, sources, candidates, fold, filter, onChange, onEnter }: Props) {
  const tags = useMemo(() => tagsIn(sources), [sources])
  const byState = useMemo(() => groupBy(candidates, ({ state }) => state), [candidates])
  const quiet = useMemo(() => quietOf(candidates), [candidates])
  const setFilter = (change: Partial<Filter>) => onChange({ filter: { ...filter, ...change } })

  const chips = STATE_ORDER.filter((state) => byState.has(state) || state === filter.state).map((state) => {
    const { label, tone, Glyph } = BADGES[state]
    const isOn = state === filter.state
    return (
      <button
        key={state}
        type="button"
        className="chip"
        data-tone={tone}
        aria-pressed={isOn}
        onClick={() => setFilter({ state: isOn ? null : state })}
      >
        <Glyph size={13} />
        {label} <b>{(byState.get(state)?.length ?? 0).toLocaleString('en')}</b>
      </button>
    )
  })

  return (
    <search className="table-filter">
      <WordsAndTag
        {...{ ref, filter, tags, onEnter }}
        labels={{ words: 'Filter the table', tag: 'With the tag' }}
        onChange={setFilter}
      />
      {fold ? (
        <button
          type="button"
          className="chip fold"
          data-tone="note"
          aria-pressed
          title="Show every source again"
          onClick={() => onChange({ concernKey: null })}
        >
          <span className="clip">{fold.sentence}</span>
          <IconX size={13} />
        </button>
      ) : (
        <>
          {chips}
          {quiet.sources.length > 0 && (
            <button
              type="button"
              className="chip"
              data-tone="plain"
              title={quiet.sentence}
              onClick={() => onChange({ concernKey: quiet.key, filter: { ...filter, state: null } })}
            >
              <IconZzz size={13} />
              Quiet <b>{quiet.sources.length.toLocaleString('en')}</b>
            </button>
          )}
        </>
      )}
    </search>
  )
}

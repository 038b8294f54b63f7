import { createElement, useMemo } from 'react'
import type { ArchivedItem } from '../../../shared/archive'
import type { ItemValues } from '../../../shared/item'
import { formatMoment } from '../../common/format'
import { changesOf } from './changes'

const TAGS = { same: 'span', added: 'ins', removed: 'del' } as const

/** What each update changed, the latest first. */
export function Versions({ item, versions }: Pick<ArchivedItem, 'item' | 'versions'>) {
  return (
    <ol className="versions">
      {versions.map(({ replaced, values }, at) => (
        <li key={at}>
          <h4>Changed {formatMoment(replaced)}</h4>
          <Changes before={values} after={versions[at - 1]?.values ?? item} />
        </li>
      ))}
      <li className="muted">First seen {formatMoment(item.firstSeen)}</li>
    </ol>
  )
}

function Changes({ before, after }: { before: ItemValues; after: ItemValues }) {
  const changes = useMemo(() => changesOf(before, after), [before, after])
  if (changes.length === 0) return <p className="muted">Only the markup changed.</p>
  return (
    <dl className="item-values">
      {changes.map(({ name, pieces }) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd dir="auto" lang={after.language ?? undefined}>
            {pieces.map(({ kind, text }, key) => createElement(TAGS[kind], { key }, text))}
          </dd>
        </div>
      ))}
    </dl>
  )
}

import { bestOf } from '../../../../shared/counts'
import type { Structure } from '../../../../shared/source/types'
import { dataFor } from '../../../extract/automatic/json-record'
import { contextOf, type Settings } from '../../../extract/context'
import { isSameHeadline } from '../../../extract/likeness'
import type { Page } from '../../../page/page'
import { holdersOn } from './holders'
import { allIn, keysTo, lastingPath, pathInRecord } from './paths'

/** The rule for an article's text, where its page has that as data: in the record that bears its headline. */
export function dataContentOf(page: Page, headline: string, settings: Settings): Structure['content'] {
  const { dates } = contextOf(page, settings, {})
  const found = holdersOn(page).flatMap((holder) =>
    allIn(holder.root).flatMap((record) => {
      const [title] = record.children ? dataFor('title', record, dates) : []
      const texts = title && isSameHeadline(headline, title.text) ? dataFor('content', record, dates) : []
      return texts.length > 0 ? { holder, record, texts } : []
    }),
  )
  const best = bestOf(found, ({ texts }) => texts.reduce((sum, { text }) => sum + text.length, 0))
  if (!best?.texts[0]) return undefined
  const { holder, record, texts } = best
  const inner = pathInRecord(best.texts[0], record)
  const json = lastingPath(holder.root, keysTo(record), inner.slice(1), texts)
  return { ...holder.rule, json, ...(texts.length > 1 && { all: true }) }
}

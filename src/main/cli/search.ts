import { styleText } from 'node:util'
import type { Hit, Marked, SearchOrder, SearchQuery, SearchSummary } from '../../shared/archive'
import type { FeedFormat } from '../../shared/item'
import { DEFAULTS } from '../../shared/limits'
import { operatorHint } from '../../shared/query-hint'
import { parseQuery, termsOf } from '../analyze/search/query'
import { takeIn } from '../scan/archive/intake'
import { checkQuery } from '../scan/archive/matching'
import { hitsOf } from '../scan/archive/search'
import { writeResult } from '../scan/archive/search-export'
import { resultOf } from '../scan/archive/search-order'
import { summarise } from '../scan/archive/search-summary'
import type { Engine } from '../scan/engine'
import { findSource } from '../scan/sources/catalogue'
import type { Store } from '../store/store'
import { type Globals, withEngine } from './data'
import { wrongCall } from './files'
import { printable, progressBar, report, say, tableLines, write, writeJsonLines } from './output'

interface Options extends Globals {
  source?: string[]
  tag?: string[]
  lang?: string[]
  rubric?: string[]
  after?: string
  before?: string
  filtered?: boolean
  order: SearchOrder
  limit?: number
  facets?: boolean
  format: 'text' | FeedFormat
}

const BATCH_SIZE = 100
const SHOWN_VALUES = 10

async function catchUp(engine: Engine): Promise<void> {
  const waiting = engine.store.unstudied.count()
  if (waiting === 0) return
  let done = 0
  const bar = progressBar(() => ({ share: done / waiting, text: `indexing: ${done} of ${waiting} items` }))
  const goesOn = (count: number) => {
    done = count
    return true
  }
  await takeIn(engine, { goesOn }).finally(bar.stop)
}

function highlighted({ text, marks }: Marked): string {
  const plain = printable(text.replaceAll('\n', ' '))
  if (!process.stdout.isTTY || !process.stdout.hasColors()) return plain
  return marks.reduceRight(
    (line, [start, end]) => line.slice(0, start) + styleText('inverse', line.slice(start, end)) + line.slice(end),
    plain,
  )
}

function textOf({ title, snippet, source, published, firstSeen, link, copies, hiddenReason }: Hit): string {
  const facts = [
    (published ?? firstSeen).slice(0, 10),
    source,
    copies > 0 && `${copies} ${copies === 1 ? 'copy' : 'copies'}`,
    hiddenReason && `filtered: ${hiddenReason}`,
    link,
  ]
  const lines = [title ? highlighted(title) : '(no title)', printable(facts.filter(Boolean).join('  '))]
  return `${[...lines, ...(snippet ? [highlighted(snippet)] : [])].join('\n  ')}\n\n`
}

function* listing(store: Store, query: SearchQuery, seqs: number[]): Generator<string> {
  const terms = termsOf(parseQuery(query.text))
  for (let at = 0; at < seqs.length; at += BATCH_SIZE)
    yield* hitsOf(store, seqs.slice(at, at + BATCH_SIZE), terms).map(textOf)
}

function sayFacets({ total, isPartial, facets, histogram }: SearchSummary, timeZone: string): void {
  const { format } = new Intl.DateTimeFormat('sv', {
    timeZone,
    dateStyle: 'short',
    timeStyle: histogram.unit === 'hour' ? 'short' : undefined,
  })
  const rows = [
    ...Object.entries(facets).flatMap(([name, counts]) =>
      counts.slice(0, SHOWN_VALUES).map(({ value, count }) => [name.slice(0, -1), value, String(count)]),
    ),
    ...histogram.bars.flatMap(({ from, count }) =>
      count > 0 ? [[histogram.unit, format(new Date(from)), String(count)]] : [],
    ),
  ]
  say(isPartial ? `The newest ${total} of more items` : `${total} ${total === 1 ? 'item' : 'items'}`)
  for (const line of tableLines(rows)) say(line)
}

export function run(words: string[], options: Options): Promise<void> {
  const { source, tag, lang, rubric, after, before, filtered, order, format } = options
  const query: SearchQuery = {
    ...{ text: words.join(' '), sources: source, tags: tag, languages: lang, rubrics: rubric },
    ...{ from: after, to: before, standing: filtered ? 'filtered' : 'shown' },
  }
  checkQuery(query)
  if (options.facets && format !== 'text' && format !== 'jsonl')
    throw wrongCall(`Counts cannot be written as ${format}.`, 'Use --format text or jsonl with --facets.')

  async function search(engine: Engine): Promise<void> {
    const { store } = engine
    for (const id of source ?? []) findSource(store, id, true)
    await catchUp(engine)
    if (options.facets) {
      const { timeZone } = Intl.DateTimeFormat().resolvedOptions()
      const summary = summarise(store, { query, timeZone })
      return format === 'text' ? sayFacets(summary, timeZone) : writeJsonLines([summary])
    }
    const limit = options.limit ?? (format === 'text' ? DEFAULTS.searchItems : undefined)
    const { seqs, hasMore } = resultOf(store, { query, order }, limit)
    await write(format === 'text' ? listing(store, query, seqs) : writeResult(store, query, seqs, format, engine.now()))
    if (seqs.length === 0) report('Nothing matches.')
    const hint = operatorHint(query.text)
    if (hint) report(hint)
    if (hasMore && options.limit === undefined) report('More items match. Add “--limit all” for every one.')
  }
  return withEngine(options, search, { storesNothing: true })
}

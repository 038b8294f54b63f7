import type { PreviewItem, Repair } from '../../../shared/monitor'
import { ProblemError } from '../../../shared/problem'
import { withValue } from '../../../shared/source/edit'
import { extractsOf } from '../../../shared/source/script'
import { type KeyPath, readsFeed, type Source } from '../../../shared/source/types'
import type { StoredSource } from '../../store/sources'
import { browse } from '../browse'
import type { Engine } from '../engine'
import { checkedSource, findSource } from '../sources/catalogue'
import { knownOf } from './archive'
import { type Examination, examine } from './examine'
import { noArchive, nothingBroken, ofExtracts, ofFeed, savedMeanwhile } from './problems'
import { Site } from './site'

const PREVIEW_ITEMS = 5
const PREVIEW_TEXT_LENGTH = 600

async function previewOf(site: Site, id: string, source: Source): Promise<PreviewItem[]> {
  const { items } = await browse(site.engine, {
    id,
    source,
    limit: PREVIEW_ITEMS,
    signal: site.signal,
    isUnfiltered: true,
  })
  return items.map(({ link, title, published, text }) => ({
    link,
    title,
    published,
    text: text?.slice(0, PREVIEW_TEXT_LENGTH) ?? null,
  }))
}

/** A step is written anew, so that its kind comes first, unless that would cost a comment inside it. */
function edited(text: string, path: KeyPath, value: unknown): string {
  const commentsIn = (each: string) => each.match(/(?:^|\s)# .*/g)?.join()
  const isStep = path.at(-2) === 'path' && path.at(-1) !== 0
  const blank = isStep ? withValue(text, path, '(.)') : text
  return withValue(commentsIn(blank) === commentsIn(text) ? blank : text, path, value)
}

/** Those configurators that need new rules. Throws the reason where there is none. */
async function examineAll(engine: Engine, site: Site, stored: StoredSource, source: Source) {
  const found: (Examination & { at: number })[] = []
  let failure: ProblemError | undefined
  let hasArchive = false
  for (const [at, configurator] of source.configurators.entries()) {
    if (readsFeed(configurator)) continue
    if (extractsOf(configurator).length > 0) {
      failure ??= new ProblemError(ofExtracts(stored.id))
      continue
    }
    site.configurator = configurator
    const known = knownOf(engine, stored.key, at)
    hasArchive ||= known.length > 0
    try {
      const examination = known.length > 0 ? await examine(site, configurator, known) : undefined
      if (examination?.changes.length) found.push({ ...examination, at })
    } catch (error) {
      if (!(error instanceof ProblemError) || error.problem.code === 'throttled') throw error
      failure ??= error
    }
  }
  if (found.length === 0)
    throw failure ?? new ProblemError(hasArchive ? nothingBroken(stored.id) : noArchive(stored.id))
  return found
}

/** Reads a source's site and works out new rules for it, storing nothing. Throws the reason where there are none. */
export async function workOutRepair(engine: Engine, stored: StoredSource, signal?: AbortSignal): Promise<Repair> {
  const source = checkedSource(stored.text)
  if (source.configurators.every(readsFeed)) throw new ProblemError(ofFeed(stored.id))
  const site = new Site(engine, stored, source, signal)
  const found = await examineAll(engine, site, stored, source)
  const isAlone = source.configurators.length === 1
  let after = stored.text
  for (const { at, changes, dateOrder } of found) {
    for (const { path, value } of changes) after = edited(after, ['configurators', at, ...path], value)
    if (dateOrder && (isAlone || !site.settings.dateOrder)) after = withValue(after, ['dateOrder'], dateOrder)
  }
  if (after === stored.text) throw new ProblemError(nothingBroken(stored.id))

  const sentences = (part: 'findings' | 'doubts') =>
    found.flatMap(({ at, [part]: [first, ...rest] }) => {
      const name = isAlone ? '' : `Configurator ${source.configurators[at]?.name ?? at + 1}: `
      return first ? [name + first, ...rest] : []
    })
  const changed = ({ configurators, ...rest }: Source) => ({
    ...rest,
    configurators: found.flatMap(({ at }) => configurators[at] ?? []),
  })
  const next = await previewOf(site, stored.id, { ...changed(checkedSource(after)), filter: undefined })
  const before = await previewOf(site, stored.id, { ...changed(source), filter: undefined })
  return {
    status: 'proposed',
    found: new Date(engine.now()).toISOString(),
    baseRevision: stored.revision,
    before: stored.text,
    after,
    findings: sentences('findings'),
    doubts: [...sentences('doubts'), ...(next.length === 0 ? ['A trial of the new rules gave no item.'] : [])],
    preview: { before, after: next },
  }
}

/** Works out a repair now, and keeps it as the source's proposal. */
export async function findRepair(engine: Engine, id: string): Promise<Repair> {
  const { store } = engine
  const stored = findSource(store, id)
  const repair = await workOutRepair(engine, stored)
  return store.transaction(() => {
    if (!store.sources.isAt(stored.key, stored.revision)) throw new ProblemError(savedMeanwhile(stored.id))
    return store.repairs.propose(stored.key, repair)
  })
}

import { closest } from 'fastest-levenshtein'
import type { Draft, SaveResult, SourceSummary } from '../../../shared/api'
import { ProblemError } from '../../../shared/problem'
import { idProblem } from '../../../shared/source/id'
import { readSource, sourceOrThrow } from '../../../shared/source/read'
import { secretNames } from '../../../shared/source/secrets'
import { allStartsOf, type Source } from '../../../shared/source/types'
import { cleanAddress } from '../../extract/address'
import { digest } from '../../extract/digest'
import { compileXPath } from '../../extract/xpath'
import type { Heading, HostKinds, StoredSource } from '../../store/sources'
import type { Store } from '../../store/store'
import { siteOf } from '../../web/site'
import { bindingOf, hostKindsOf } from '../access'
import { followRename } from '../archive/curation/rubric-references'
import type { Engine } from '../engine'
import { tryLoginAgain } from '../login/keyring'
import { plan } from '../plan'
import { rulesDigest } from '../role'
import { carryOver } from './carry-over'

export function headingOf(id: string, source: Source): Heading {
  const start = cleanAddress(allStartsOf(source)[0] ?? '')
  return { title: source.title ?? id, tags: source.tags ?? [], start, language: source.language ?? null }
}

function noSuchSource(store: Store, id: string): ProblemError {
  const ids = store.sources.summaries().map((summary) => summary.id)
  const fix =
    ids.length > 0
      ? `Did you mean “${closest(id, ids)}”? “feedwright list” shows them all.`
      : 'Add one with “feedwright add FILE”.'
  return new ProblemError({ code: 'no-such-source', message: `There is no source “${id}”.`, fix }, 'not-found')
}

/** The source with this id; a removed one only if `orRemoved`. */
export function findSource(store: Store, id: string, orRemoved = false): StoredSource {
  const stored = store.sources.byId(id.normalize('NFC'))
  if (!stored || (stored.isRemoved && !orRemoved)) throw noSuchSource(store, id)
  return stored
}

export function summaryOf(store: Store, id: string): SourceSummary {
  const [summary] = store.sources.summaries(id.normalize('NFC'))
  if (!summary) throw noSuchSource(store, id)
  return summary
}

export function sourceFilesOf(store: Store, ids = store.sources.summaries().map(({ id }) => id)) {
  return ids.map((id) => ({ name: `${id}.yaml`, text: findSource(store, id).text }))
}

/** Reads a source file's text, with the checks that need the engine. */
export function checkedSource(text: string): Source {
  const source = sourceOrThrow(text)
  // The replacer visits every value. A custom field that is itself named "xpath" holds a selector.
  const fieldMaps = new Set<unknown>()
  JSON.stringify(source.configurators, function (this: unknown, key, value) {
    if (key === 'fields') fieldMaps.add(value)
    if (key === 'xpath' && typeof value === 'string' && !fieldMaps.has(this)) compileXPath(value)
    return value
  })
  return source
}

export function checkId(id: string): void {
  const problem = idProblem(id)
  if (problem) throw new ProblemError(problem, 'wrong-input')
}

/** A stored text that today's rules no longer accept counts as no source at all. */
export function sourceOf(stored: StoredSource | undefined): Source | undefined {
  const read = stored && readSource(stored.text)
  return read?.ok ? read.source : undefined
}

export const sitesOf = (source: Source): string[] => allStartsOf(source).map((start) => siteOf(start))

export function readsOtherSite(old: Source | undefined, source: Source): boolean {
  const sites = new Set(sitesOf(source))
  return !!old && !sitesOf(old).some((site) => sites.has(site))
}

const scanning = ({ title, tags, every, ...rest }: Source) => digest(rest)
const reading = (source: Source) =>
  source.configurators
    .map((each) => rulesDigest(source, each))
    .sort()
    .join()

/** Makes a text the source's next revision, and tells whether stored items would now be read differently. */
export function addRevision(
  { store, now }: Pick<Engine, 'store' | 'now'>,
  id: string,
  text: string,
  source: Source,
  hostKinds: HostKinds,
): { key: number; readsDifferently: boolean } {
  const stored = store.sources.byId(id)
  const old = sourceOf(stored)
  const key = stored?.key ?? store.sources.create(id)
  store.sources.addRevision(key, text, headingOf(stored?.id ?? id, source), now())
  const message = stored ? `Revision ${stored.revision + 1} was saved.` : 'Added.'
  store.log.add(key, now(), { level: 'info', kind: 'revision', message })
  store.sources.setHostKinds(key, hostKinds)
  store.secrets.forget(id, bindingOf(source))
  if (stored && digest(old?.filter) !== digest(source.filter)) store.filters.queueForFile(key)

  if (stored && old && !stored.isRemoved && scanning(old) === scanning(source)) {
    if (stored.lastScanMs !== null && old.every !== source.every) plan(store, key, source, stored.lastScanMs)
    return { key, readsDifferently: false }
  }
  if (old) carryOver(store, key, old, source)
  if (old && bindingOf(old) !== bindingOf(source)) store.sources.setCookies(key, [])
  store.sources.setHealth(key, 'new', [])
  store.sources.setNextScan(key, now())
  return { key, readsDifferently: !!old && reading(old) !== reading(source) }
}

const idTaken = (id: string, isRemoved: boolean) =>
  new ProblemError(
    {
      code: 'id-taken',
      message: isRemoved ? `“${id}” names the archive of a removed source.` : `There is already a source “${id}”.`,
      fix: 'Choose another id.',
    },
    'wrong-input',
  )

/** The workbench's Save. One that began from an older revision is not stored. */
export async function saveDraft(engine: Engine, { id, text, baseRevision }: Draft): Promise<SaveResult> {
  const { store, web } = engine
  checkId(id)
  const source = checkedSource(text)
  const hostKinds = await hostKindsOf(web, source, store.sources.byId(id)?.hostKinds)
  return store.transaction(() => {
    const stored = store.sources.byId(id)
    if (stored?.isRemoved && readsOtherSite(sourceOf(stored), source)) throw idTaken(id, true)
    const current = stored && !stored.isRemoved ? store.sources.latestRevision(stored.key) : undefined
    if (current && current.revision !== baseRevision && current.text !== text) return { saved: false, current }
    store.drafts.discard(id)
    if (current?.text === text) return { saved: true, revision: current.revision, rereadable: 0 }
    const { readsDifferently } = addRevision(engine, id, text, source, hostKinds)
    const rereadable = readsDifferently ? (store.sources.summaries(id)[0]?.items ?? 0) : 0
    return { saved: true, revision: (stored?.revision ?? 0) + 1, rereadable }
  })
}

/** The items and the feed's address stay. */
export function renameSource(store: Store, id: string, newId: string): void {
  checkId(newId)
  store.transaction(() => {
    const { key } = findSource(store, id)
    const other = store.sources.byId(newId)
    if (other && other.key !== key) throw idTaken(newId, other.isRemoved)
    store.sources.rename(key, newId)
    followRename(store, 'source', id, newId)
    store.drafts.rename(id, newId)
    store.secrets.rename(id, newId)
  })
}

export function removeSource(store: Store, id: string, purge: boolean): void {
  store.transaction(() => {
    const stored = findSource(store, id, purge)
    store.secrets.forget(stored.id)
    store.drafts.discard(stored.id)
    if (purge) store.sources.purge(stored.key)
    else store.sources.remove(stored.key)
  })
}

export function setSecret(store: Store, id: string, source: Source, name: string, typed: string): void {
  const value = typed.trim()
  const names = secretNames(source)
  if (!names.includes(name)) {
    const fix =
      names.length > 0
        ? `It names ${names.join(', ')}.`
        : `Write \${${name}} in its request headers, proxy, start address or a script’s text first.`
    throw new ProblemError(
      { code: 'no-such-secret', message: `The source “${id}” does not use a secret ${name}.`, fix },
      'wrong-input',
    )
  }
  if (!value || /[\r\n]/.test(value)) {
    const message = value ? 'The secret holds more than one line.' : 'The secret is empty.'
    throw new ProblemError({ code: 'wrong-secret', message, fix: 'Give the value alone, on one line.' }, 'wrong-input')
  }
  store.secrets.set(id, bindingOf(source), name, value)
  tryLoginAgain(store, id, source)
}

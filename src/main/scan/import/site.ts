import { Document, isMap, parseDocument, Scalar } from 'yaml'
import type { ImportResult } from '../../../shared/api'
import { type Problem, ProblemError } from '../../../shared/problem'
import { freeId } from '../../../shared/source/id'
import { allStartsOf, startingAt } from '../../../shared/source/types'
import { inert } from '../../../shared/source/write'
import { addressKey } from '../../extract/address'
import type { StoredSource } from '../../store/sources'
import { accessOfDraft, hostKindsOf } from '../access'
import { suggest } from '../discover/suggest'
import { Downloader } from '../download'
import type { Engine } from '../engine'
import { addRevision, checkedSource, sourceOf } from '../sources/catalogue'

/** A site that is known by its address alone, with what its list calls it. */
export interface Site {
  address: string
  isFeed?: boolean
  title?: string
  tags: string[]
}

type Added = Omit<ImportResult, 'name'>

export const NOT_READ: Problem = {
  code: 'private-entry',
  message: 'It is a private address, and a list may come from anyone, so it was added paused and has not been read.',
  fix: 'If it is yours, resume or scan it, and its rules are written then. “add --allow-private” reads such entries at once.',
}

function quoted(text: string): Scalar {
  return Object.assign(new Scalar(inert(text)), { type: Scalar.QUOTE_SINGLE })
}

/** The list's name and tags go before the site's own. Comments stay. */
function labelled(text: string, { title, tags }: Pick<Site, 'title' | 'tags'>): string {
  if (!title && tags.length === 0) return text
  const document = parseDocument(text)
  if (title) document.set('title', quoted(title))
  const pair = document.createPair('tags', document.createNode([...new Set(tags)].map(quoted), { flow: true }))
  if (tags.length > 0 && isMap(document.contents))
    (document.contents.items as unknown[]).splice(document.has('title') ? 1 : 0, 0, pair)
  return document.toString({ lineWidth: 0 })
}

async function siteOfFeed(engine: Engine, url: string, signal?: AbortSignal): Promise<string> {
  const access = await accessOfDraft(engine, '', startingAt(url))
  const bytes = await new Downloader(engine.web, access, signal).page(url)
  const link = await engine.pool.run('feedSite', { bytes })
  const site = link ? URL.parse(link, url) : null
  // The feed chooses this address, so it gets no more trust than the feed has.
  const isAllowed = site && (site.host === new URL(url).host || (await engine.web.kindOfHost(site.href)) !== 'private')
  if (site && isAllowed && site.href !== url) return site.href
  throw new ProblemError({
    code: 'no-site',
    message: `The feed ${url} names no public site.`,
    fix: 'Add the site by its own address.',
  })
}

async function suggested(engine: Engine, site: Site, signal?: AbortSignal) {
  const address = site.isFeed ? await siteOfFeed(engine, site.address, signal) : site.address
  const suggestion = await suggest(engine, address, { signal })
  if (suggestion.text === null) throw new ProblemError(suggestion.problem)
  return { id: suggestion.id, text: labelled(suggestion.text, site), problems: suggestion.warnings }
}

function unread(site: Site) {
  const document = new Document({
    title: quoted(site.title ?? new URL(site.address).host),
    configurators: [{ path: [quoted(site.address)] }],
  })
  document.commentBefore =
    ' Added from a list and not read yet. Its first scan writes its rules, unless you save your own first.'
  const id = new URL(site.address).host.replace(/\W+/g, '-').replace(/^-|-$/g, '')
  return { id, text: labelled(document.toString({ lineWidth: 0 }), { tags: site.tags }), problems: [NOT_READ] }
}

/** An engine to which no host is private, and which therefore reaches no private address, whatever DNS says later. */
const keptPublic = (engine: Engine): Engine => ({ ...engine, web: { ...engine.web, kindOfHost: async () => 'public' } })

/** Adds sites by their addresses, each once however often it is named. */
export class SiteAdder {
  private readonly idByStart: Map<string, string>

  constructor(private readonly engine: Engine) {
    this.idByStart = new Map(engine.store.sources.summaries().map(({ id, start }) => [addressKey(start), id]))
  }

  /** Without `isTrusted`, a private address is added paused, and no request is made to it. */
  async add(site: Site, isTrusted: boolean, signal?: AbortSignal): Promise<Added> {
    const { store, web } = this.engine
    const unchanged = (address: string): Added | undefined => {
      const id = this.idByStart.get(addressKey(address))
      return id === undefined ? undefined : { id, outcome: 'unchanged', problems: [] }
    }
    const known = unchanged(site.address)
    if (known) return known
    const isHeld = !isTrusted && (await web.kindOfHost(site.address)) === 'private'
    const engine = isTrusted || isHeld ? this.engine : keptPublic(this.engine)
    const { id: wantedId, text, problems } = isHeld ? unread(site) : await suggested(engine, site, signal)
    const source = checkedSource(text)
    const start = allStartsOf(source)[0] ?? site.address
    const hostKinds = await hostKindsOf(engine.web, source)

    return (
      unchanged(start) ??
      store.transaction(() => {
        const id = freeId(wantedId, (each) => this.isTaken(each, start))
        const key = addRevision(this.engine, id, text, source, hostKinds).key
        if (isHeld) store.sources.holdForRules(key, site.isFeed ? 'feed' : 'site', problems)
        this.idByStart.set(addressKey(start), id)
        return { id, outcome: isHeld ? 'paused' : 'added', problems }
      })
    )
  }

  /** A removed source with the same start gives its id, and so its archive, back. */
  private isTaken(id: string, start: string): boolean {
    const holder = this.engine.store.sources.byId(id)
    const old = holder?.isRemoved ? sourceOf(holder) : undefined
    return !!holder && !(old && allStartsOf(old).some((each) => addressKey(each) === addressKey(start)))
  }
}

/** Gives a source that was added unread its rules, now that the operator has let it run. */
export async function writeFirstRules(engine: Engine, stored: StoredSource, signal?: AbortSignal): Promise<void> {
  const old = checkedSource(stored.text)
  const address = allStartsOf(old)[0] ?? ''
  const title = old.title === new URL(address).host ? undefined : old.title
  const { text } = await suggested(
    engine,
    { address, isFeed: stored.awaitsRules === 'feed', title, tags: old.tags ?? [] },
    signal,
  )
  const source = checkedSource(text)
  const hostKinds = await hostKindsOf(engine.web, source, stored.hostKinds)
  engine.store.transaction(() => {
    if (engine.store.sources.isAt(stored.key, stored.revision)) addRevision(engine, stored.id, text, source, hostKinds)
  })
}

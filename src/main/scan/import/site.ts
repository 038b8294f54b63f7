import { Document, isMap, parseDocument, Scalar } from 'yaml'
import type { ImportResult } from '../../../shared/api'
import { type Problem, ProblemError } from '../../../shared/problem'
import { freeId } from '../../../shared/source/id'
import { inertAddress } from '../../../shared/source/secrets'
import { allStartsOf, readsFeed } from '../../../shared/source/types'
import { inert, writeSource } from '../../../shared/source/write'
import { addressKey } from '../../extract/address'
import { namesOfFeed } from '../../learn/suggest/names'
import type { StoredSource } from '../../store/sources'
import { hostKindsOf } from '../access'
import { feedConfigurator } from '../discover/feed-source'
import { type SuggestOptions, suggest } from '../discover/suggest'
import type { Engine } from '../engine'
import { addRevision, checkedSource, sourceOf } from '../sources/catalogue'

/** A site that is known by its address alone, with what its list calls it. */
export interface Site {
  address: string
  isFeed?: boolean
  siteAddress?: string
  title?: string
  tags: string[]
}

type Added = Omit<ImportResult, 'name'>

export const NOT_READ: Problem = {
  code: 'private-entry',
  message: 'It is a private address, and a list may come from anyone, so it was added paused and has not been read.',
  fix: 'If it is yours, resume or scan it. “add --allow-private” reads such entries at once.',
}

const GARBLED_NAMES: Problem = {
  code: 'garbled',
  message: 'Its name or folder was left out, as the list is not in the encoding that it declares.',
  fix: 'Name it in its source file, or remove it and import the list saved as UTF-8.',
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

async function suggested(engine: Engine, site: Site, options: SuggestOptions) {
  const suggestion = await suggest(engine, site.address, options)
  if (suggestion.text === null) throw new ProblemError(suggestion.problem)
  return { id: suggestion.id, text: labelled(suggestion.text, site), problems: suggestion.warnings }
}

/** Written from the list alone, with no request. */
function ofFeed(site: Site, isFullText: boolean) {
  const { id, title } = namesOfFeed(site.address, site.title)
  const configurator = feedConfigurator(inertAddress(site.address), isFullText ? 'full-text' : 'as-it-is')
  const comment = isFullText ? 'each entry’s page is read for the full text' : 'it is taken as it is'
  const text = writeSource({ title: inert(title), configurators: [configurator] }, [`A feed from a list: ${comment}.`])
  return { id, text: labelled(text, site), problems: [] }
}

/** A list in an encoding that it does not declare still has good addresses. */
function withoutGarbled(site: Site): { site: Site; warnings: Problem[] } {
  const isSound = (name = '') => !name.includes('\ufffd')
  if ([site.title, ...site.tags].every(isSound)) return { site, warnings: [] }
  const title = isSound(site.title) ? site.title : undefined
  return { site: { ...site, title, tags: site.tags.filter(isSound) }, warnings: [GARBLED_NAMES] }
}

function unread(site: Site) {
  const document = new Document({
    title: quoted(site.title ?? new URL(site.address).host),
    configurators: [{ path: [quoted(site.address)] }],
  })
  document.commentBefore =
    ' Added from a list and not read yet. Its first scan writes its rules, unless you save your own first.'
  const id = new URL(site.address).host.replace(/\W+/g, '-').replace(/^-|-$/g, '')
  return { id, text: labelled(document.toString({ lineWidth: 0 }), { tags: site.tags }), problems: [] }
}

/** An engine to which no host is private, and which therefore reaches no private address, whatever DNS says later. */
const keptPublic = (engine: Engine): Engine => ({ ...engine, web: { ...engine.web, kindOfHost: async () => 'public' } })

/** Adds sites by their addresses, each once however often it is named. */
export class SiteAdder {
  private readonly idByStart: Map<string, string>
  private readonly idByName: Map<string, string>

  constructor(
    private readonly engine: Engine,
    private readonly fullText: boolean,
  ) {
    const summaries = engine.store.sources.summaries()
    this.idByStart = new Map(summaries.map(({ id, start }) => [addressKey(start), id]))
    this.idByName = new Map(summaries.map(({ id, start, title }) => [`${addressKey(start)} ${title}`, id]))
  }

  /** Without `isTrusted`, a private address is added paused, and no request is made to it. */
  async add(listed: Site, isTrusted: boolean, signal?: AbortSignal): Promise<Added> {
    const { site, warnings } = withoutGarbled(listed)
    const { store, web } = this.engine
    const unchanged = (address: string): Added | undefined => {
      const id = this.idByStart.get(addressKey(address))
      return id === undefined ? undefined : { id, outcome: 'unchanged', problems: [] }
    }
    const known = unchanged(site.address)
    if (known) return known
    // A source that reads the feed's site under the feed's name already gives its items.
    const twin = site.siteAddress && this.idByName.get(`${addressKey(site.siteAddress)} ${inert(site.title ?? '')}`)
    if (twin) return { id: twin, outcome: 'unchanged', problems: [] }
    const isHeld = !isTrusted && (await web.kindOfHost(site.address)) === 'private'
    const engine = isTrusted || isHeld ? this.engine : keptPublic(this.engine)
    const { fullText } = this
    const unasked = site.isFeed ? ofFeed(site, fullText) : isHeld ? unread(site) : undefined
    const { id: wantedId, text, ...written } = unasked ?? (await suggested(engine, site, { fullText, signal }))
    const problems = [...(isHeld ? [NOT_READ] : []), ...warnings, ...written.problems]
    const source = checkedSource(text)
    const start = allStartsOf(source)[0] ?? site.address
    const hostKinds = await hostKindsOf(engine.web, source)

    return (
      unchanged(start) ??
      store.transaction(() => {
        const id = freeId(wantedId, (each) => this.isTaken(each, start))
        const key = addRevision(this.engine, id, text, source, hostKinds).key
        if (isHeld) store.sources.holdForRules(key, site.isFeed ? 'feed' : 'site', [NOT_READ])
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
  if (old.configurators.some(readsFeed)) return engine.store.sources.stopAwaitingRules(stored.key)
  const address = allStartsOf(old)[0] ?? ''
  const title = old.title === new URL(address).host ? undefined : old.title
  const { text } = await suggested(engine, { address, title, tags: old.tags ?? [] }, { signal })
  const source = checkedSource(text)
  const hostKinds = await hostKindsOf(engine.web, source, stored.hostKinds)
  engine.store.transaction(() => {
    if (engine.store.sources.isAt(stored.key, stored.revision)) addRevision(engine, stored.id, text, source, hostKinds)
  })
}

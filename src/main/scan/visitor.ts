import { closingExtractOf } from '../../shared/source/script'
import type { DateOrder, Source } from '../../shared/source/types'
import { settingsOf } from '../extract/context'
import type { PendingPage } from '../store/pages'
import type { StoredSource } from '../store/sources'
import type { Store } from '../store/store'
import { mergeCookies } from '../web/cookies'
import type { Access, StoredCookie, Validators, Web } from '../web/types'
import type { Engine } from './engine'
import { isStart } from './frontier'
import type { Role } from './role'
import { renderingOf } from './scripts/rendering'
import { sharingDownloads } from './shared-downloads'
import { type Job, type TargetVisit, type Visit, visit } from './visit'

/** Ends a walk whose source was saved or removed meanwhile, so that old rules write nothing over the new ones' state. */
export class SourceChanged extends Error {}

/** Runs `work` in one transaction, unless the source has been saved or removed since that revision. */
export function whileAt<T>(store: Store, { key, revision }: Pick<StoredSource, 'key' | 'revision'>, work: () => T): T {
  return store.transaction(() => {
    if (!store.sources.isAt(key, revision)) throw new SourceChanged()
    return work()
  })
}

export interface VisitorOptions {
  stored: Pick<StoredSource, 'key' | 'revision' | 'cookies' | 'dateOrder'>
  source: Source
  access: Access
}

/** A thread's first page stays the same while its last one grows, so its validators say nothing of the whole. */
export const validatorsOf = ({ structure }: Role, visit: TargetVisit): Validators | undefined => {
  const { validators, partFailure, problems } = visit
  // A feed that was not read whole is asked for outright.
  const isWhole = !structure.feed || (!partFailure && problems.length === 0)
  return structure.next === undefined && isWhole && (validators.etag || validators.lastModified)
    ? validators
    : undefined
}

/** Makes the visits of one walk, with one revision's rules and the cookies that it gathers. */
export class Visitor {
  private readonly web: Pick<Web, 'fetch'>
  private cookies: StoredCookie[]

  constructor(
    private readonly engine: Engine,
    private readonly options: VisitorOptions,
    private readonly provenOrder: () => DateOrder | null,
  ) {
    this.web = options.source.configurators.length > 1 ? sharingDownloads(engine.web) : engine.web
    this.cookies = options.stored.cookies
  }

  async visit(
    page: PendingPage,
    role: Role,
    known: Pick<Job, 'validators' | 'paging' | 'extracts'>,
    signal: AbortSignal,
  ): Promise<Visit> {
    const { source, access } = this.options
    const job = {
      ...known,
      link: { url: page.url, headline: page.headline, entry: page.entry },
      step: role.step,
      structure: role.structure,
      rendering: renderingOf(role.owner, page.depth, isStart(page)),
      endsInExtract: !!closingExtractOf(role.owner),
      settings: {
        ...settingsOf(source, this.engine.now()),
        dateOrder: source.dateOrder ?? this.provenOrder() ?? undefined,
      },
      access,
      cookies: this.cookies,
      isStart: isStart(page),
      isRevisit: page.isRevisit || isStart(page),
    }
    const result = await this.run(job, signal)
    if (result.kind !== 'failed') return result
    const { screenshot, ...failure } = result
    return { ...failure, problem: this.engine.screenshots.keep(result.problem, screenshot) }
  }

  /** Where something here stands between the pages and the web, as a login does, workers only download and render. */
  private run(job: Job, signal: AbortSignal): Promise<Visit> {
    const { remote, pool } = this.engine
    const isUnwrapped = remote?.fetch === this.web.fetch
    return isUnwrapped ? remote.visit(job, signal) : visit(job, this.web, pool, signal)
  }

  /** Runs `work` and keeps a visit's cookies in one transaction, unless the source has changed. */
  commit(cookies: StoredCookie[], work: () => void): void {
    const { store } = this.engine
    const { stored } = this.options
    whileAt(store, stored, () => {
      if (cookies.length > 0) {
        this.cookies = mergeCookies(this.cookies, cookies)
        store.sources.setCookies(stored.key, this.cookies)
      }
      work()
    })
  }
}

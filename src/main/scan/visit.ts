import { DEFAULTS } from '../../shared/limits'
import { type Problem, ProblemError, problemOf } from '../../shared/problem'
import { givesMessages, type StepObject, type Structure } from '../../shared/source/types'
import { addressKey } from '../extract/address'
import type { Settings } from '../extract/context'
import type { FeedFindings } from '../extract/feeds/step'
import type { Dropped, Link } from '../extract/links'
import type { Sight } from '../extract/listing-sight'
import { isPastLastPage } from '../extract/next-page'
import { type Reading, withContinuation } from '../extract/reading'
import type { Target, TargetOptions } from '../extract/target'
import { wallProblem } from '../extract/walls/problem'
import { mergeCookies } from '../web/cookies'
import type { Access, Download, StoredCookie, Validators, Web } from '../web/types'
import { bytesOf, notAPage } from './download'
import { entryOfMessage } from './paging/entries'
import { type Ending, endingBy, PageBack, type Paged, type Paging } from './paging/page-back'
import type { Pool } from './pool'
import { explainedRefusal, isShownEverywhere } from './wall-checks'

/** One page's work, as plain data. */
export interface Job {
  link: Link
  /** The step to apply to it; none for a target. */
  step?: StepObject
  structure: Structure
  settings: Settings
  access: Access
  cookies: StoredCookie[]
  validators?: Validators
  /** For a page of messages. */
  paging?: Paging
  isStart: boolean
  isRevisit: boolean
}

export interface ListingVisit extends FeedFindings {
  kind: 'listing'
  url: string
  validators: Validators
  links: Link[]
  dropped: Dropped[]
  sight?: Sight
  next: string | null
  problems?: Problem[]
}

export interface TargetVisit {
  kind: 'target'
  url: string
  validators: Validators
  target: Target
  problems: Problem[]
  /** The further pages of a thread or a split article that were read, and why the rest were not. */
  partUrls: string[]
  partFailure?: Problem
  paged?: Paged
  /** Of a page of messages. */
  sight?: Sight
  /** It shows nothing of its link's story, but does not say that it is a wall. */
  isDoubtful?: boolean
}

type Outcome = ListingVisit | TargetVisit | { kind: 'unchanged' } | { kind: 'failed'; problem: Problem }
export type Visit = Outcome & { cookies: StoredCookie[] }

/** Downloads and reads one page, with the pages that its structure's `next` adds. Touches no database. */
export async function visit(job: Job, web: Pick<Web, 'fetch'>, pool: Pool, signal?: AbortSignal): Promise<Visit> {
  const { link, step, structure, access } = job
  const cookies: StoredCookie[] = []

  async function download(url: string, isFirst: boolean): Promise<Download | null> {
    const jar = cookies.length > 0 ? mergeCookies(job.cookies, cookies) : job.cookies
    const first = isFirst ? { validators: job.validators, expandsSecrets: job.isStart } : {}
    const reply = await web.fetch({ url, access, cookies: jar, purpose: 'page', ...first }, signal)
    cookies.push(...reply.cookies)
    if (reply.outcome === 'failed') throw new ProblemError(await explainedRefusal(reply.problem, reply.download, pool))
    return reply.outcome === 'downloaded' ? reply.download : null
  }

  const optionsFor = ({ contentLanguage }: Download): TargetOptions => ({
    structure,
    settings: { ...job.settings, contentLanguage },
    entry: link.entry,
    isRevisit: job.isRevisit,
  })

  const pageBack = job.paging && new PageBack(job.paging)
  const messagesToKeep = (readings: Reading[], url: string) =>
    readings.slice(0, pageBack?.read(readings.map((each) => entryOfMessage(each, url, job.settings.ignoreParams))))

  async function addParts(whole: TargetVisit): Promise<Ending> {
    const { target, partUrls } = whole
    let url: string | null = target.next
    if (pageBack) messagesToKeep(target.readings, whole.url)
    if (!url) return 'last-page'
    const keyOf = (url: string) => addressKey(url, job.settings.ignoreParams)
    const seen = new Set([link.url, whole.url].map(keyOf))
    const wantsNext = () => pageBack?.wantsNext ?? partUrls.length + 1 < (structure.pages ?? DEFAULTS.pages)
    while (url && !seen.has(keyOf(url)) && wantsNext()) {
      seen.add(keyOf(url))
      const page = await download(url, false)
      if (page?.nature !== 'text' || (keyOf(page.url) !== keyOf(url) && seen.has(keyOf(page.url)))) return 'gone'
      const part: Target = (
        await pool.run('target', {
          bytes: bytesOf(page),
          options: optionsFor(page),
          link: { url, headline: link.headline },
        })
      ).target
      const [first, more] = [target.readings[0], part.readings[0]]
      if (givesMessages(structure)) target.readings = target.readings.concat(messagesToKeep(part.readings, page.url))
      else if (first && more) target.readings = [withContinuation(first, more)]
      partUrls.push(url)
      url = part.next
    }
    if (!url) return 'last-page'
    if (seen.has(keyOf(url)) || structure.pages !== undefined || structure.feed) return 'enough'
    whole.problems.push({
      code: 'more-pages',
      message: `${link.url} goes on past the ${DEFAULTS.pages} pages that every scan reads.`,
      fix: 'Give the structure “pages”, to read more of them or to say that these are enough.',
      url: link.url,
    })
    return 'enough'
  }

  async function readUnscreened(url: string): Promise<Target | undefined> {
    const page = await download(url, false)
    if (page?.nature !== 'text') return undefined
    return (await pool.run('target', { bytes: bytesOf(page), options: optionsFor(page) })).target
  }

  async function read(): Promise<Outcome> {
    const page = await download(link.url, true)
    if (!page) return { kind: 'unchanged' }
    const { url, validators, mediaType: type, length } = page
    const options = optionsFor(page)
    if (page.nature === 'document' && !step) {
      const target = await pool.run('document', { enclosure: { url, type, length }, link, options })
      return { kind: 'target', url, validators, target, problems: [], partUrls: [] }
    }
    if (page.nature !== 'text') throw new ProblemError(notAPage(page))
    const bytes = bytesOf(page)
    if (step)
      return { kind: 'listing', url, validators, ...(await pool.run('listing', { bytes, step, options, link })) }
    const whole: TargetVisit = {
      kind: 'target',
      url,
      validators,
      partUrls: [],
      ...(await pool.run('target', { bytes, options, link })),
    }
    if (whole.isDoubtful && (await isShownEverywhere(link.url, whole.target, readUnscreened)))
      throw new ProblemError(wallProblem('unknown', link.url, whole.target.mark?.title))
    const ending = await addParts(whole).catch((error) => {
      if (isPastLastPage(structure, problemOf(error))) return 'last-page'
      whole.partFailure = problemOf(error)
      return endingBy(whole.partFailure)
    })
    whole.paged = pageBack?.end(ending)
    return whole
  }

  const outcome = await read().catch(
    (error): Outcome => ({ kind: 'failed', problem: { url: link.url, ...problemOf(error) } }),
  )
  return { ...outcome, cookies }
}

import { DEFAULTS } from '../../shared/limits'
import { type Problem, ProblemError, problemOf } from '../../shared/problem'
import { givesMessages, type StepObject, type Structure } from '../../shared/source/types'
import { addressKey } from '../extract/address'
import type { Settings } from '../extract/context'
import { digest } from '../extract/digest'
import type { FeedFindings } from '../extract/feeds/step'
import type { Dropped, Link } from '../extract/links'
import type { Sight } from '../extract/listing-sight'
import { isPastLastPage, mayRepeatLastPage } from '../extract/next-page'
import { type Reading, withContinuation } from '../extract/reading'
import type { Target, TargetOptions } from '../extract/target'
import { wallProblem } from '../extract/walls/problem'
import { mergeCookies } from '../web/cookies'
import { PageFailure, screenshotOf } from '../web/failures'
import type { Access, Cut, Download, KnownRows, Rendering, StoredCookie, Validators, Web } from '../web/types'
import { bytesOf, notAPage } from './download'
import { entryOfMessage } from './paging/entries'
import { type Ending, endingAt, endingBy, PageBack, type Paged, type Paging, signsToStopAt } from './paging/page-back'
import type { Pool } from './pool'
import { type Extracted, type ExtractJob, failureOf, readExtracts } from './scripts/extracts'
import { documentOf } from './scripts/rendering'
import { readListing, readTarget } from './scripts/views'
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
  /** For a page of messages, and for a listing that a script moves through. */
  paging?: Paging
  /** For the page, and for those that follow it. */
  rendering: Rendering
  /** The `extract` steps that give items beside the page's own. */
  extracts?: ExtractJob[]
  /** The page is read as it stood at its script's last `extract`. */
  endsInExtract?: boolean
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
  cut?: Cut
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

type Outcome =
  ListingVisit | TargetVisit | { kind: 'unchanged' } | { kind: 'failed'; problem: Problem; screenshot?: Uint8Array }
export type Visit = Outcome & { cookies: StoredCookie[]; extracted?: Extracted[] }

/** How far a script goes differs from scan to scan, so only the top of its list counts towards what is usual. */
const COUNTED_OF_REPEATED = 5

/** Less the links, which are the page's own where the items have none. */
const wordingOf = ({ readings }: Target) =>
  digest(readings.map(({ ownId, values, date }) => [ownId, { ...values, link: null, published: date?.printed }]))

/** Only where the script has one list to bring, and nothing follows it. */
function knownRowsOf({ paging, extracts = [], step, structure, settings }: Job): KnownRows | undefined {
  const signs = paging && extracts.length === 0 && (step ?? structure).next === undefined && signsToStopAt(paging)
  return signs ? { signs, ignoreParams: settings.ignoreParams } : undefined
}

/** Downloads and reads one page, with the pages that its structure's `next` adds. Touches no database. */
export async function visit(job: Job, web: Pick<Web, 'fetch'>, pool: Pool, signal?: AbortSignal): Promise<Visit> {
  const { link, step, structure, access } = job
  const cookies: StoredCookie[] = []
  let extracted: Extracted[] | undefined

  async function download(url: string, isFirst: boolean): Promise<Download | null> {
    const jar = cookies.length > 0 ? mergeCookies(job.cookies, cookies) : job.cookies
    const first = isFirst
      ? { ...job.rendering, known: knownRowsOf(job), validators: job.validators, expandsSecrets: job.isStart }
      : { waitFor: job.rendering.waitFor }
    const reply = await web.fetch({ url, access, cookies: jar, purpose: 'page', ...first }, signal)
    cookies.push(...reply.cookies)
    if (reply.outcome === 'failed')
      throw new PageFailure(await explainedRefusal(reply.problem, reply.download, pool), reply.screenshot)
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

  async function addParts(whole: TargetVisit, cut?: Cut): Promise<Ending> {
    const { target, partUrls } = whole
    let url: string | null = target.next
    if (pageBack) messagesToKeep(target.readings, whole.url)
    if (!url) return endingAt(cut)
    const keyOf = (url: string) => addressKey(url, job.settings.ignoreParams)
    const seen = new Set([link.url, whole.url].map(keyOf))
    const wantsNext = () => pageBack?.wantsNext ?? partUrls.length + 1 < (structure.pages ?? DEFAULTS.pages)
    let lastWording = wordingOf(target)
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
      const wording = wordingOf(part)
      if (wording === lastWording && mayRepeatLastPage(structure, url)) return 'last-page'
      lastWording = wording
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
    const left = await download(link.url, true)
    if (!left) return { kind: 'unchanged' }
    if (job.extracts?.length) extracted = await readExtracts(pool, job.extracts, left, optionsFor(left))
    const page = documentOf(left, !!job.endsInExtract)
    const { url, validators, mediaType: type, length } = page
    const options = optionsFor(page)
    if (page.nature === 'document' && !step) {
      const target = await pool.run('document', { enclosure: { url, type, length }, link, options })
      return { kind: 'target', url, validators, target, problems: [], partUrls: [] }
    }
    if (page.nature !== 'text') throw new ProblemError(notAPage(page))
    const { cut } = page
    const problems = [failureOf(cut) ?? []].flat().map((problem) => ({ ...problem, url: link.url }))
    const counted = (sight?: Sight) =>
      sight && job.paging?.isRepeated ? { ...sight, taken: sight.taken.slice(0, COUNTED_OF_REPEATED) } : sight
    if (step) {
      const listing = await readListing(pool, page, { step, options, link })
      return { kind: 'listing', url, validators, problems, ...listing, sight: counted(listing.sight), cut }
    }
    const whole: TargetVisit = {
      kind: 'target',
      url,
      validators,
      partUrls: [],
      partFailure: problems[0],
      ...(await readTarget(pool, page, { options, link })),
    }
    whole.sight = counted(whole.sight)
    if (whole.isDoubtful && (await isShownEverywhere(link.url, whole.target, readUnscreened)))
      throw new ProblemError(wallProblem('unknown', link.url, whole.target.mark?.title))
    const ending = await addParts(whole, cut).catch((error) => {
      if (isPastLastPage(structure, problemOf(error))) return 'last-page'
      whole.partFailure = problemOf(error)
      return endingBy(whole.partFailure)
    })
    whole.paged = pageBack?.end(ending)
    return whole
  }

  const outcome = await read().catch(
    (error): Outcome => ({
      kind: 'failed',
      problem: { url: link.url, ...problemOf(error) },
      screenshot: screenshotOf(error),
    }),
  )
  return { ...outcome, cookies, extracted }
}

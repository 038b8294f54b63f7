import { typedAddressOrThrow } from '../../../shared/address'
import { MINUTE_MS } from '../../../shared/duration'
import { type Problem, ProblemError } from '../../../shared/problem'
import { type Edit, type Gesture, type Recording, type RecordingRequest, scriptOf } from '../../../shared/recording'
import { withValue } from '../../../shared/source/edit'
import { sourceOrThrow } from '../../../shared/source/read'
import { type Source, startsOf } from '../../../shared/source/types'
import { addressKey } from '../../extract/address'
import { digest } from '../../extract/digest'
import { mergeCookies } from '../../web/cookies'
import type { WebRequest } from '../../web/types'
import { accessOfDraft, bindingOf } from '../access'
import { bytesOf } from '../download'
import type { Engine } from '../engine'
import { withLogin } from '../login'
import { Keyring, tryLoginAgain } from '../login/keyring'
import { checkMark } from '../login/mark-check'
import { BEING_RECORDED, isLoggedOut } from '../login/problems'
import { lookingAt } from '../login/requests'
import type { Inspector, OpenPage } from './inspector'
import { stepOf, withLoginAt, withStep } from './recording/steps'
import { type Stage, Take } from './recording/take'

export type Played = Omit<Recording, 'page'> & { page: OpenPage }

const IDLE_MS = 5 * MINUTE_MS

const SHOWN_TO_GUESTS: Problem = {
  code: 'shown-to-guests',
  message: 'The site shows that to guests too.',
  fix: 'Log in first, and then click something that only members see, such as the link to log out.',
}

function startOf({ owner, url }: RecordingRequest, source: Source): string {
  if (owner === 'login') return source.login?.url ?? typedAddressOrThrow(url)
  const configurator = source.configurators[owner]
  return typedAddressOrThrow((configurator && startsOf(configurator)[0]) ?? url)
}

/** Carries out the operator's gestures in the scanner's browser, and writes them into a draft as steps. */
export class Recorder {
  private readonly takes = new Map<string, Take>()

  constructor(
    private readonly engine: Engine,
    private readonly inspector: Inspector,
    private readonly idleMs = IDLE_MS,
  ) {}

  replay(request: RecordingRequest): Promise<Played> {
    const take = this.takeOf(request)
    return take.inTurn(() => this.show(take, request, { isFixed: true }))
  }

  record(request: RecordingRequest, pageKey: string, gesture: Gesture): Promise<Played> {
    const page = this.inspector.get(pageKey)
    const take = this.takeOf(request)
    return take.inTurn(() =>
      gesture.do === 'mark'
        ? this.show(take, request, { shown: bytesOf(page.download), node: gesture.node })
        : this.act(take, request, page, gesture),
    )
  }

  /** Closes one tab, or all. */
  async stop(name?: string): Promise<void> {
    const takes = [...this.takes].filter(([each]) => name === undefined || each === name)
    for (const [each] of takes) this.takes.delete(each)
    await Promise.all(takes.map(([, take]) => take.close()))
  }

  /** One that was closed for being idle is played again from its start. */
  private takeOf({ take: name }: RecordingRequest): Take {
    const take = this.takes.get(name) ?? new Take(this.engine.web, this.idleMs, () => void this.stop(name))
    this.takes.set(name, take)
    return take
  }

  private async act(
    take: Take,
    request: RecordingRequest,
    { download }: OpenPage,
    gesture: Exclude<Gesture, { do: 'mark' }>,
  ): Promise<Played> {
    const { id, owner } = request
    const { store } = this.engine
    const before = sourceOrThrow(request.text)
    const isFirst = owner === 'login' && !before.login?.script
    const { text } = isFirst ? this.begin(take, request, download.url) : request
    const recorded = await stepOf(this.engine, { source: before, owner, bytes: bytesOf(download) }, gesture)
    let edit = withStep(text, owner, recorded)
    const source = sourceOrThrow(edit.text)
    if (recorded.secret) store.secrets.set(id, bindingOf(source), recorded.secret.name, recorded.secret.value)
    if (recorded.at < scriptOf(before, owner).length) await take.rewind()

    const { stage, failure } = await this.play(take, { ...request, ...edit })
    if (failure && stage.steps.length <= recorded.at) throw new ProblemError(failure)
    // A link to the login form is no step: the login can begin there.
    const link = isFirst && recorded.link
    if (link && addressKey(link) !== addressKey(download.url)) {
      const { url } = await stage.tab.snapshot()
      if (addressKey(url) === addressKey(link)) {
        edit = withLoginAt(request.text, link)
        take.beginAt(startOf(request, sourceOrThrow(edit.text)), true)
      }
    }
    return failure
      ? this.played(request, source, stage, failure, edit)
      : this.show(take, { ...request, ...edit }, {}, edit)
  }

  /** A query may hold a token for this visit alone, so the address that led to it is surer, if secrets may go there. */
  private begin(take: Take, request: RecordingRequest, shownUrl: string): Edit {
    const asked = startOf(request, sourceOrThrow(request.text))
    const { search, origin } = new URL(shownUrl)
    const edit = withLoginAt(request.text, search && origin === new URL(asked).origin ? asked : shownUrl)
    take.beginAt(startOf(request, sourceOrThrow(edit.text)))
    return edit
  }

  private play(take: Take, request: RecordingRequest) {
    const { id, owner } = request
    const source = sourceOrThrow(request.text)
    const [url, binding] = [startOf(request, source), bindingOf(source)]
    if (owner === 'login') this.keepOthersOut(take, new Keyring(this.engine.store, id, source))
    const opening = {
      url,
      setting: digest(id, owner, binding, source.request),
      request: () => this.requestOf(request, source, url),
    }
    return take.play(opening, scriptOf(source, owner), this.engine.store.secrets.of(id, binding))
  }

  /** A login is recorded as a guest, and any other script as a scan would run it. */
  private async requestOf({ id, owner }: RecordingRequest, source: Source, url: string): Promise<WebRequest> {
    const { engine } = this
    const access = await accessOfDraft(engine, id, source)
    // The page on view may be one that the site named.
    const expandsSecrets = owner !== 'login' || !!source.login?.url
    const request: WebRequest = { url, access, cookies: [], expandsSecrets, purpose: 'page' }
    if (owner === 'login') return request
    const reply =
      source.login && (await withLogin(engine, id, source, 'by-hand').web.fetch(lookingAt(url, source, access)))
    if (reply?.outcome === 'failed' && isLoggedOut(reply.problem)) throw new ProblemError(reply.problem)
    return { ...request, cookies: new Keyring(engine.store, id, source).state.cookies }
  }

  /** The workbench's other panes read pages meanwhile, and must not try half a script on the site. */
  private keepOthersOut(take: Take, keyring: Keyring): void {
    const nowMs = this.engine.now()
    const { hold } = keyring.state
    if (hold?.failures && hold.untilMs > nowMs) return
    keyring.setHold({ rules: '', failures: 0, untilMs: nowMs + IDLE_MS, problem: BEING_RECORDED })
    take.onClose = () => {
      if (keyring.state.hold?.failures === 0) keyring.setHold(undefined)
      this.inspector.forgetReplies()
    }
  }

  /** Brings the tab up to date, and where a login has been sent, sees what has come of it. */
  private async show(
    take: Take,
    request: RecordingRequest,
    question: Parameters<typeof checkMark>[3],
    edit: Edit | null = null,
  ): Promise<Played> {
    const { id, text, owner } = request
    const source = sourceOrThrow(text)
    const { stage, failure } = await this.play(take, request)
    const played = await this.played(request, source, stage, failure, edit)
    const typedAt = stage.steps.findIndex((step) => step.do === 'type')
    const isSent = typedAt >= 0 && stage.steps.slice(typedAt).some((step) => step.enter || step.do === 'click')
    if (owner !== 'login' || failure || (!isSent && question.node === undefined)) return played

    const jar = mergeCookies(stage.request.cookies, await stage.tab.cookies())
    const pages = { shown: bytesOf(played.page.download), guests: [bytesOf(stage.first)], ...question }
    const { check, rule, cookies } = await checkMark(this.engine, { id, source }, jar, pages)
    if (question.node !== undefined && !rule) throw new ProblemError(SHOWN_TO_GUESTS)
    if (check.outcome === 'sound' || check.outcome === 'partly') {
      new Keyring(this.engine.store, id, source).replace(cookies)
      tryLoginAgain(this.engine.store, id, source)
    }
    if (!rule || !source.login) return { ...played, check }
    const path = ['login', 'loggedIn']
    return { ...played, check, edit: { text: withValue(text, path, rule), path } }
  }

  private async played(
    { id }: RecordingRequest,
    source: Source,
    { tab, steps }: Stage,
    failure: Problem | null,
    edit: Edit | null,
  ): Promise<Played> {
    const page = this.inspector.add({ id, source }, await tab.snapshot())
    const selectors = steps.map(({ element }) => element)
    const nodes = await this.engine.pool.run('nodes', {
      bytes: bytesOf(page.download),
      encoding: page.encoding,
      selectors,
    })
    return { page, steps: [...steps], nodes, failure, check: null, edit }
  }
}

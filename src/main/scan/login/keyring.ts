import type { Source } from '../../../shared/source/types'
import type { LoginHold, LoginState } from '../../store/logins'
import type { Store } from '../../store/store'
import { mergeCookies } from '../../web/cookies'
import { withoutSuperseded } from '../../web/pasted/cookies'
import type { StoredCookie } from '../../web/types'
import { bindingOf, cookiesOfDraft } from '../access'
import { isLoggedOut } from './problems'

/** One source's login as the store has it. Scans, Browse and the workbench share it, in any process. */
export class Keyring {
  private readonly binding: string
  /** All there is for a source that is not stored, or has been removed meanwhile. */
  private last: LoginState | undefined

  constructor(
    readonly store: Store,
    readonly id: string,
    private readonly source: Source,
  ) {
    this.binding = bindingOf(source)
  }

  get isStored(): boolean {
    return !!this.store.logins.of(this.id, this.binding)
  }

  get state(): LoginState {
    this.last = this.store.logins.of(this.id, this.binding) ??
      this.last ?? { cookies: cookiesOfDraft(this, this.id, this.source), generation: 0 }
    return this.last
  }

  private update(change: (state: LoginState) => Partial<LoginState>, isWanted = false): void {
    const { store, id } = this
    store.transaction(() => {
      const { state } = this
      this.last = { ...state, ...change(state) }
      if (isWanted || store.logins.hasOwner(id)) store.logins.keep(id, this.binding, this.last)
    })
  }

  /** A guest's cookie that arrives after a login must not take the member's place. */
  receive(changes: StoredCookie[], sentInGeneration: number): void {
    if (changes.length === 0) return
    this.update(({ cookies, generation }) =>
      generation === sentInGeneration ? { cookies: mergeCookies(withoutSuperseded(cookies, changes), changes) } : {},
    )
  }

  /** With the cookies that a script has left. */
  renew(cookies: StoredCookie[]): void {
    this.update(({ generation }) => ({ cookies, generation: generation + 1 }))
  }

  /** With cookies that the operator gave, which may come before the draft has been stored. */
  replace(cookies: StoredCookie[]): void {
    this.update(({ generation }) => ({ cookies, generation: generation + 1 }), true)
  }

  setHold(hold: LoginHold | undefined): void {
    if (hold || this.state.hold) this.update(() => ({ hold }))
  }

  setWitness(witness: string | undefined): void {
    this.update(() => ({ witness }))
  }
}

/** After the operator has changed a login's cookies or secrets: the script may run, and a scan need not wait. */
export function tryLoginAgain(store: Store, id: string, source: Source): void {
  new Keyring(store, id, source).setHold(undefined)
  const stored = store.sources.byId(id)
  if (stored?.lastScanMs && stored.problems.some(isLoggedOut)) store.sources.setNextScan(stored.key, stored.lastScanMs)
}

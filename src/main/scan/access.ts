import { randomUUID } from 'node:crypto'
import { durationMs } from '../../shared/duration'
import { readSource } from '../../shared/source/read'
import { addressesOf, type Source } from '../../shared/source/types'
import type { HostKinds } from '../store/sources'
import type { Store } from '../store/store'
import type { Access, StoredCookie, Web } from '../web/types'
import type { Engine } from './engine'

const originsOf = (source: Source) => [...new Set(addressesOf(source).map((start) => new URL(start).origin))].sort()

/** Where a source's secrets would be sent. A secret that was set under another binding is not used. */
export const bindingOf = (source: Source): string => JSON.stringify([originsOf(source), source.request?.proxy ?? null])

/** What each start host is. One that is `known` keeps its kind, so a public host can never turn private. */
export async function hostKindsOf(web: Web, source: Source, known: HostKinds = {}): Promise<HostKinds> {
  const kinds = await Promise.all(
    originsOf(source).map(async (origin) => {
      const { host } = new URL(origin)
      const kind = (Object.hasOwn(known, host) && known[host]) || (await web.kindOfHost(origin))
      return kind === 'unknown' ? [] : [[host, kind] as const]
    }),
  )
  return Object.fromEntries(kinds.flat())
}

export function accessOf(source: Source, hostKinds: HostKinds, secrets: Record<string, string>): Access {
  const { headers = {}, proxy = null, userAgent = null, delay, timeout, robots = true } = source.request ?? {}
  return {
    startOrigins: originsOf(source),
    logins: addressesOf(source),
    privateHosts: Object.keys(hostKinds).filter((host) => hostKinds[host] === 'private'),
    headers,
    secrets,
    proxy,
    userAgent,
    delayMs: delay === undefined ? null : durationMs(delay),
    timeoutMs: timeout === undefined ? null : durationMs(timeout),
    obeysRobots: robots,
    browser: source.request?.browser ?? false,
    encoding: source.encoding,
    // New each time, so that a tab serves one scan of one source.
    tabKey: randomUUID(),
  }
}

function defaultProxyOf({ settings }: Store): string | undefined {
  const proxy = settings.get('proxy')
  if (!proxy?.user) return proxy?.address
  const login = [proxy.user, proxy.password ?? ''].map(encodeURIComponent).join(':')
  return proxy.address.replace('//', () => `//${login}@`)
}

/** With what the store adds: the secrets that `id` has for this source, and the operator's settings as they stand. */
export function storedAccessOf(store: Store, id: string, source: Source, hostKinds: HostKinds): Access {
  const access = accessOf(source, hostKinds, store.secrets.of(id, bindingOf(source)))
  return {
    ...access,
    defaultProxy: access.proxy === null ? defaultProxyOf(store) : undefined,
    defaultDelayMs: store.settings.get('delayMs') ?? undefined,
  }
}

/** The access of a source's text that need not be saved, with the secrets and hosts that its id has. */
export async function accessOfDraft({ store, web }: Engine, id: string, source: Source): Promise<Access> {
  const hostKinds = await hostKindsOf(web, source, store.sources.byId(id)?.hostKinds)
  return storedAccessOf(store, id, source, hostKinds)
}

/** Stored cookies are lent to a draft only while they would go where the saved source sends them. */
export function cookiesOfDraft({ store }: Pick<Engine, 'store'>, id: string, source: Source): StoredCookie[] {
  const stored = store.sources.byId(id)
  const saved = stored && readSource(stored.text)
  return stored && saved?.ok && bindingOf(saved.source) === bindingOf(source) ? stored.cookies : []
}

import { randomUUID } from 'node:crypto'
import { isWebAddress } from '../../../../shared/address'
import { type AlertApi, type Alerting, type Channel, isSameLogin, type MailServer } from '../../../../shared/archive'
import { wrongInput } from '../../../../shared/problem'
import { everyFault } from '../../../../shared/source/setting-checks'
import { TEST_ALERT } from '../../../publish/alerts/alert'
import { channelKey } from '../../../store/archive/outbox'
import type { Store } from '../../../store/store'
import { isLoopback } from '../../../web/guard'
import { mailAddressOf } from '../../../web/mail'
import type { Engine } from '../../engine'
import { breakageAlerting } from './breakage'
import { send } from './channels'
import { enqueue, redirectWaiting } from './outbox'

const MOST_CHANNELS = 20
const MOST_ADDRESS_LENGTH = 2000
const MAILBOX = /^[^\s\p{C}@<>()[\]\\,;:"]+@[^\s\p{C}@<>()[\]\\,;:"]+$/u

function checkedMailbox(typed: string): string {
  const address = typed.trim()
  if (address.length <= MOST_ADDRESS_LENGTH && MAILBOX.test(address)) return address
  const message = address ? `“${address.slice(0, 100)}” is not an e-mail address.` : 'An e-mail address is missing.'
  throw wrongInput('wrong-mailbox', message, 'Write one address, such as desk@example.org, with no name.')
}

function checkedChannel(channel: Channel): Channel {
  if (channel.kind === 'desktop') return channel
  if (channel.kind === 'email') return { kind: 'email', to: checkedMailbox(channel.to) }
  const url = channel.url.length <= MOST_ADDRESS_LENGTH ? URL.parse(channel.url.trim()) : null
  if (url && isWebAddress(url)) return { kind: 'webhook', url: url.href }
  // Not quoted, as it may be a secret.
  const fix = 'Give the whole address, beginning with https:// or http://.'
  throw wrongInput('not-a-web-address', 'The webhook’s address is not a web address.', fix)
}

/** `before` is what it replaces: a digest that stays the same keeps its rounds. */
export function checkedAlerting(
  typed: Alerting,
  before: (Alerting & { digestSinceMs: number }) | undefined,
  nowMs: number,
): Alerting & { digestSinceMs: number } {
  if (typed.channels.length > MOST_CHANNELS)
    throw wrongInput('too-many-channels', `An alert has at most ${MOST_CHANNELS} channels.`, 'Use a mailing list.')
  const channels = new Map(typed.channels.map(checkedChannel).map((channel) => [channelKey(channel), channel]))
  const digest = typed.digest?.trim() ?? null
  const fault = digest === null ? null : everyFault(digest, 'digest')
  if (fault) throw wrongInput('wrong-digest', fault.message, fault.fix)
  const digestSinceMs = before?.digest === digest ? before.digestSinceMs : nowMs
  return { channels: [...channels.values()], digest, digestSinceMs }
}

export function alertSettings(store: Store): ReturnType<AlertApi['getAlertSettings']> {
  const { channels, digest } = breakageAlerting(store)
  const breakage = { channels, digest }
  const account = store.settings.get('mailAccount')
  if (!account) return { breakage, mail: null }
  const { password, ...server } = account
  return { breakage, mail: { ...server, hasPassword: password !== null } }
}

export function setBreakageAlerts({ store, now }: Engine, typed: Alerting): void {
  store.transaction(() => {
    const before = breakageAlerting(store)
    const alerting = checkedAlerting(typed, before, now())
    store.settings.set('breakageAlerts', alerting)
    redirectWaiting(store, null, before.channels, alerting.channels)
  })
}

function checkedServer({ host: typedHost, port, security, user: typedUser, from }: MailServer): MailServer {
  const [host, user] = [typedHost.trim().toLowerCase(), typedUser?.trim() || null]
  if (!Number.isInteger(port) || port < 1 || port > 65_535)
    throw wrongInput('wrong-mail-server', `${port} is not a port.`, 'Mail servers usually listen on 587 or 465.')
  const url = /[\s/\\@?#]/.test(host) ? null : mailAddressOf({ host, port })
  if (!url) {
    const fix = 'Write its name alone, such as smtp.example.org, and the port apart.'
    throw wrongInput('wrong-mail-server', 'That is not the name of a mail server.', fix)
  }
  if (user !== null && security === 'none' && !isLoopback(url)) {
    const message = `With no encryption, the password would travel to ${host} in the clear.`
    throw wrongInput('wrong-mail-server', message, 'Choose TLS or STARTTLS, or leave the user out.')
  }
  return { host, port, security, user, from: checkedMailbox(from) }
}

export function setMailServer(store: Store, typed: MailServer | null, typedPassword?: string): void {
  const server = typed && checkedServer(typed)
  store.transaction(() => {
    const before = store.settings.get('mailAccount')
    const kept = before && server && isSameLogin(before, server) ? before.password : null
    const password = (server?.user && (typedPassword ?? kept)) || null
    store.settings.set('mailAccount', server && { ...server, password })
    store.outbox.makeAllDue()
  })
}

/** Tried once, and not kept. Only the desktop's waits, for whichever window shows it. */
export async function sendTestAlert(engine: Engine, typed: Channel, signal: AbortSignal): Promise<void> {
  const channel = checkedChannel(typed)
  if (channel.kind === 'desktop') enqueue(engine.store, [channel], { kind: 'test' }, engine.now())
  else await send(engine, channel, TEST_ALERT, { key: randomUUID(), createdMs: engine.now() }, signal)
}

import type { Channel } from '../../../../shared/archive'
import { ProblemError } from '../../../../shared/problem'
import type { Alert } from '../../../publish/alerts/alert'
import { emailOf } from '../../../publish/alerts/email'
import { webhookBodyOf } from '../../../publish/alerts/webhook'
import type { Store } from '../../../store/store'
import type { MailAccount } from '../../../web/types'
import type { Engine } from '../../engine'

export type RemoteChannel = Exclude<Channel, { kind: 'desktop' }>

function mailAccountOf(store: Store): MailAccount {
  const account = store.settings.get('mailAccount')
  if (account && (account.user === null || account.password !== null)) return account
  throw new ProblemError({
    code: 'no-mail-server',
    message: account ? `There is no password for ${account.user} at ${account.host}.` : 'No mail server is set.',
    fix: 'Set it under Alerts in the Archive, or with “feedwright alert mail”.',
  })
}

/** Resolves once the receiver has taken the alert. */
export async function send(
  { store, web }: Engine,
  channel: RemoteChannel,
  alert: Alert,
  { key, createdMs }: { key: string; createdMs: number },
  signal: AbortSignal,
): Promise<void> {
  if (channel.kind === 'email')
    return web.mail(mailAccountOf(store), { ...emailOf(alert), to: channel.to, key, dateMs: createdMs }, signal)
  const json = webhookBodyOf(alert, key, createdMs)
  return web.post({ url: channel.url, headers: { 'idempotency-key': key }, json }, signal)
}

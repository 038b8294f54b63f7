import { type Alerting, type Channel, MAIL_PORTS, type MailServer, receiverOf } from '../../shared/archive'
import { operatorHint } from '../../shared/query-hint'
import { deliverNow } from '../scan/archive/alerts/alerter'
import { listDeliveries } from '../scan/archive/alerts/outbox'
import {
  findSearch,
  listSavedSearches,
  savedSearchOf,
  saveSearch,
  searchNamed,
} from '../scan/archive/alerts/saved-searches'
import { alertSettings, sendTestAlert, setBreakageAlerts, setMailServer } from '../scan/archive/alerts/settings'
import { feedOriginOf, type Globals, withEngine } from './data'
import { wrongCall } from './files'
import {
  type Listing,
  problemText,
  report,
  reportProblem,
  reportUndelivered,
  say,
  tableLines,
  writeJsonLines,
} from './output'
import { readSecret } from './secret'

interface ChannelOptions {
  desktop?: boolean
  webhook?: string[]
  email?: string[]
  digest?: string
}

const channelsOf = ({ desktop, webhook = [], email = [] }: ChannelOptions): Channel[] => [
  ...(desktop ? [{ kind: 'desktop' } as const] : []),
  ...webhook.map((url) => ({ kind: 'webhook', url }) as const),
  ...email.map((to) => ({ kind: 'email', to }) as const),
]

const alertingOf = (options: ChannelOptions): Alerting => ({
  channels: channelsOf(options),
  digest: options.digest ?? null,
})

const described = ({ channels, digest }: Alerting): string =>
  channels.length === 0 ? 'no alerts' : `${channels.map(receiverOf).join(', ')}${digest ? ` (digest: ${digest})` : ''}`

export const save = (name: string, words: string[], options: Globals & ChannelOptions): Promise<void> =>
  withEngine(options, (engine) => {
    const { store } = engine
    const id = searchNamed(store, name)?.key
    const saved = saveSearch(engine, { id, name, query: { text: words.join(' ') }, ...alertingOf(options) })
    const search = savedSearchOf(store, saved, feedOriginOf(store))
    report(`${search.name}: ${id ? 'changed' : 'saved'}, with ${described(search)}. Its feed is at:`)
    say(search.feeds.rss)
    const hint = operatorHint(search.query.text)
    if (hint) report(hint)
    if (options.email && !alertSettings(store).mail)
      report('E-mails wait until “feedwright alert mail” names a server.')
  })

export const list = (options: Globals & Listing): Promise<void> =>
  withEngine(options, ({ store }) => {
    const searches = listSavedSearches(store, feedOriginOf(store))
    if (options.format === 'jsonl')
      return writeJsonLines(searches.map((search) => ({ ...search, channels: search.channels.map(receiverOf) })))
    if (searches.length === 0)
      return report('There is no saved search. Add one with “feedwright alert save NAME QUERY”.')
    const rows = searches.map((search) => [search.name, search.query.text, described(search), search.feeds.rss])
    say(tableLines([['NAME', 'QUERY', 'ALERTS', 'FEED'], ...rows]).join('\n'))
    for (const { name, problem } of searches) if (problem) reportProblem(problem, name)
  })

export const remove = (name: string, options: Globals): Promise<void> =>
  withEngine(options, ({ store }) => {
    store.transaction(() => store.savedSearches.remove(findSearch(store, name).key))
    say(`${name}: removed`)
  })

export const breakage = (options: Globals & ChannelOptions & { off?: boolean }): Promise<void> =>
  withEngine(options, (engine) => {
    const alerting = alertingOf(options)
    if (options.off || alerting.channels.length > 0) setBreakageAlerts(engine, alerting)
    else if (options.digest) throw wrongCall('A digest needs a channel.', 'Add --desktop, --webhook or --email.')
    say(`Broken sources: ${described(alertSettings(engine.store).breakage)}`)
  })

type MailOptions = Pick<MailServer, 'security'> & { port?: number; user?: string; from?: string; off?: boolean }

export const mail = (host: string | undefined, options: Globals & MailOptions): Promise<void> =>
  withEngine(options, async ({ store }) => {
    const { security, port = MAIL_PORTS[security], user = null, from = user, off } = options
    if (off ? host !== undefined : host === undefined && from !== null)
      throw wrongCall(
        'Name a mail server, or give --off.',
        'Write “feedwright alert mail smtp.example.org --from ADDRESS”.',
      )
    if (off) setMailServer(store, null)
    if (host !== undefined) {
      if (!from?.includes('@')) throw wrongCall('The sender’s address is missing.', 'Add --from ADDRESS.')
      const password = user === null ? undefined : (await readSecret('Password')).replace(/\r?\n$/, '')
      if (password === '') throw wrongCall('The password is empty.', 'Give it on stdin.')
      setMailServer(store, { host, port, security, user, from }, password)
    }
    const stored = alertSettings(store).mail
    say(
      stored
        ? `Mail goes from ${stored.from} by ${stored.host}:${stored.port} (${stored.security}).`
        : 'No mail server is set.',
    )
  })

export const test = (options: Globals & ChannelOptions): Promise<void> =>
  withEngine(options, async (engine) => {
    const channels = channelsOf(options)
    if (channels.length === 0) throw wrongCall('There is no channel to test.', 'Add --desktop, --webhook or --email.')
    for (const channel of channels) {
      await sendTestAlert(engine, channel, new AbortController().signal)
      say(`${receiverOf(channel)}: ${channel.kind === 'desktop' ? 'waits for a window' : 'sent'}`)
    }
  })

export const deliveries = (options: Globals & Listing & { retry?: boolean }): Promise<void> =>
  withEngine(options, async (engine) => {
    if (options.retry) {
      await deliverNow(engine, (problem, receiver) => {
        reportUndelivered(problem, receiver)
        process.exitCode = 1
      })
    }
    const all = listDeliveries(engine.store).map((delivery) => ({ ...delivery, channel: receiverOf(delivery.channel) }))
    if (options.format === 'jsonl') return writeJsonLines(all)
    if (all.length === 0) return report('There has been no alert yet.')
    const rows = all.map(({ created, state, tries, channel, subject }) => [
      `${created.slice(0, 16).replace('T', ' ')} UTC`,
      state,
      String(tries),
      channel,
      subject,
    ])
    const [header = '', ...lines] = tableLines([['CREATED', 'STATE', 'TRIES', 'TO', 'SUBJECT'], ...rows])
    say(
      [header, ...all.map(({ problem }, at) => lines[at] + (problem ? `\n  - ${problemText(problem)}` : ''))].join(
        '\n',
      ),
    )
  })

import { z } from 'zod'
import { type AlertApi, MAIL_SECURITIES } from '../../shared/archive'
import { markShown, waitingNotices } from '../scan/archive/alerts/notices'
import { listDeliveries } from '../scan/archive/alerts/outbox'
import { listSavedSearches, savedSearchOf, saveSearch } from '../scan/archive/alerts/saved-searches'
import { alertSettings, sendTestAlert, setBreakageAlerts, setMailServer } from '../scan/archive/alerts/settings'
import { type Calls, call, command, SEARCH_QUERY } from './call'
import type { Services } from './services'

const CHANNEL = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('desktop') }),
  z.object({ kind: z.literal('webhook'), url: z.string() }),
  z.object({ kind: z.literal('email'), to: z.string() }),
])
const ALERTING = z.object({ channels: CHANNEL.array(), digest: z.string().nullable() })
const MAIL_SERVER = z.object({
  host: z.string(),
  port: z.number(),
  security: z.enum(MAIL_SECURITIES),
  user: z.string().nullable(),
  from: z.string(),
})

export function alertCalls({ engine, alerter }: Services): Calls<keyof AlertApi> {
  const { store } = engine
  return {
    listSavedSearches: (_, origin) => listSavedSearches(store, origin),
    saveSearch: call(
      ALERTING.extend({ id: z.int().optional(), name: z.string(), query: SEARCH_QUERY }),
      (input, origin) => savedSearchOf(store, saveSearch(engine, input), origin),
    ),
    removeSearch: command(z.object({ id: z.int() }), ({ id }) =>
      store.transaction(() => store.savedSearches.remove(id)),
    ),

    getAlertSettings: () => alertSettings(store),
    setBreakageAlerts: command(ALERTING, (alerting) => setBreakageAlerts(engine, alerting)),
    setMailServer: command(
      z.object({ mail: MAIL_SERVER.nullable(), password: z.string().optional() }),
      ({ mail, password }) => setMailServer(store, mail, password),
    ),
    sendTestAlert: call(z.object({ channel: CHANNEL }), async ({ channel }, _, signal) => {
      await sendTestAlert(engine, channel, signal)
      return null
    }),

    listDeliveries: () => listDeliveries(store),
    retryDeliveries: command(z.unknown(), () => alerter.retry()),
    listNotices: () => (alerter.hasNotifier ? [] : waitingNotices(store)),
    markNoticesShown: command(z.object({ keys: z.string().array() }), ({ keys }) => markShown(engine, keys)),
  }
}

import { z } from 'zod'
import { counted } from '../../shared/counted'
import { wrongInput } from '../../shared/problem'
import type { DesktopSettings, SettingsApi } from '../../shared/settings'
import type { Engine } from '../scan/engine'
import { countExpired, purgeExpired } from '../scan/retention'
import { browserSetting, proxySetting, setBrowser, setDelay, setProxy } from '../scan/settings'
import { type Calls, call, command } from './call'

/** What only the desktop app can do. */
export interface Desktop {
  settings(): DesktopSettings
  setStartsAtLogin(isOn: boolean): void
  changeDataFolder(): Promise<void>
}

interface Parts {
  engine: Engine
  dataFolder: string
  /** From `--delay`. */
  delayMs?: number
  desktop?: Desktop
}

const TEXT = z.string().max(2000)
const DAYS = z.int().positive()
const PROXY = z.object({ address: TEXT, user: TEXT.nullable() })

export function settingsCalls({ engine, dataFolder, delayMs, desktop }: Parts): Calls<keyof SettingsApi> {
  const { store } = engine

  function app(): Desktop {
    if (desktop) return desktop
    const message = 'Only the desktop app can do that, and this is “feedwright serve”.'
    throw wrongInput('not-the-app', message, 'Name a data folder with --data, and start it as a service of the system.')
  }

  async function refusePurge(days: number): Promise<void> {
    const count = await countExpired(engine, days)
    if (count === 0) return
    const message = `This would purge ${counted(count, 'stored item')} now, for good. Nothing has been changed.`
    throw wrongInput('would-purge', message, 'Save it again, and agree to the purge.')
  }

  return {
    getSettings: async () => ({
      dataFolder,
      delayMs: store.settings.get('delayMs') ?? null,
      givenDelayMs: delayMs ?? null,
      proxy: proxySetting(store),
      retentionDays: store.settings.get('retentionDays') ?? null,
      desktop: desktop?.settings() ?? null,
      browser: await browserSetting(store),
    }),
    setDelay: command(z.object({ delay: TEXT }), ({ delay }) => setDelay(store, delay)),
    setProxy: command(z.object({ proxy: PROXY.nullable(), password: TEXT.optional() }), ({ proxy, password }) =>
      setProxy(store, proxy, password),
    ),
    setBrowser: command(z.object({ program: TEXT }), ({ program }) => setBrowser(store, program.trim())),

    countExpired: call(z.object({ days: DAYS }), ({ days }) => countExpired(engine, days)),
    setRetention: call(z.object({ days: DAYS.nullable(), mayPurge: z.boolean() }), async (input, _, signal) => {
      if (input.days && !input.mayPurge) await refusePurge(input.days)
      store.settings.set('retentionDays', input.days)
      // So that a purge that is cut short goes on within the hour.
      store.settings.set('lastPurgeMs', 0)
      return { purged: await purgeExpired(engine, signal) }
    }),

    setStartsAtLogin: command(z.object({ isOn: z.boolean() }), ({ isOn }) => app().setStartsAtLogin(isOn)),
    changeDataFolder: command(z.unknown(), () => app().changeDataFolder()),
  }
}

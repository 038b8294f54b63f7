import { randomInt } from 'node:crypto'
import { allStartsOf, type Source } from '../../shared/source/types'
import type { Store } from '../store/store'
import { siteOf } from '../web/site'
import type { Health } from './health'
import { type News, withNews } from './rhythm'
import { nextScanMs } from './schedule'

export interface Ending extends Health {
  added: number
  /** Absent where the walk did not come to its end. */
  news?: News
  pagesLeft?: number
}

const LUCK_STEPS = 1_000_000

/** Stores when a source that was last scanned at `lastMs` is due again. */
export function plan(store: Store, key: number, source: Source | undefined, lastMs: number): void {
  // A source that starts on several sites has work as soon as one of them is free.
  const holdsMs = source ? allStartsOf(source).map((start) => store.web.heldUntilMs(siteOf(start)) ?? 0) : [0]
  const heldUntilMs = holdsMs.reduce((least, each) => Math.min(least, each))
  const facts = { ...store.schedule.paceOf(key), lastMs, heldUntilMs, luck: randomInt(LUCK_STEPS) / LUCK_STEPS }
  store.sources.setNextScan(key, nextScanMs(source ?? {}, facts))
}

/** Learns from how a scan ended, and plans the next. */
export function planAfter(store: Store, key: number, source: Source | undefined, ending: Ending, nowMs: number): void {
  const { state, problems, added, news, pagesLeft = 0 } = ending
  const { rhythm, failures } = store.schedule.paceOf(key)
  const hasFailed = added === 0 && (state === 'broken' || state === 'throttled' || !!ending.isWaitingOut)
  const wasTurnedAway = state === 'throttled' && !problems.some(({ code, status }) => code === 'throttled' && status)
  const wasOffline = hasFailed && problems.some(({ code }) => code === 'unreachable')
  // Links that are new on every scan and lead to known items are no news.
  const count = Math.min(news?.count ?? 0, added)
  store.schedule.setPace(key, {
    rhythm: hasFailed ? rhythm : withNews(rhythm, { count, turnover: news && count > 0 ? news.turnover : 0 }, nowMs),
    failures: hasFailed ? failures + 1 : 0,
    wasCutOff: wasTurnedAway || wasOffline,
    hasBacklog: added > 0 && pagesLeft > 0,
  })
  plan(store, key, source, nowMs)
}

import { hostname, networkInterfaces } from 'node:os'
import { version } from '../../../../package.json'
import { digest } from '../../extract/digest'
import type { Turn } from '../../web/pacing'
import type { Reply, Terms, WebRequest } from '../../web/types'
import type { LoginJob, LoginOutcome } from '../login/perform'
import type { Job, Visit } from '../visit'

declare const BUILD_ID: string

export const VERSION = `${version}+${BUILD_ID}`

/** The same for processes that mean the same by 127.0.0.1. Cloned machines may share a name, but no address. */
export const MACHINE = digest([hostname(), networkInterfaces()])

/** What a process tells all others of itself. Every version must be able to read it. */
export interface Card {
  role: 'coordinator' | 'worker'
  version: string
  name: string
  machine: string
  hasBrowser: boolean
}

export const cardOf = (role: Card['role'], hasBrowser = false, name = `${hostname()}:${process.pid}`): Card => ({
  role,
  version: VERSION,
  name,
  machine: MACHINE,
  hasBrowser,
})

export type Lane = 'plain' | 'browser'

/** Each version has queues of its own, so that no worker is ever handed another's pages. */
export const queueNameOf = (lane: Lane): string => `${lane}-${VERSION}`
export const PREFIX = 'feedwright'

/** All that a BullMQ job holds, so no cookie or secret waits in Redis. Its taker asks that coordinator for the pages. */
export interface TicketData {
  coordinator: string
  number: number
}

/** So many workers may be lost with a page in hand before it is put off to the next scan. */
export const MOST_LOSSES = 5

/** What a coordinator asks of a worker. `back` is what the asker answers if it is called back meanwhile. */
export interface Errands {
  visit: { input: Job; output: Visit; back: never }
  fetch: { input: WebRequest; output: Reply; back: never }
  /** Calls back before it types. */
  logIn: { input: LoginJob; output: LoginOutcome; back: unknown }
}

/** What a worker asks of a coordinator. */
interface Requests {
  terms: { input: null; output: Terms; back: never }
  /** Answered when the ticket's pages are done. */
  take: { input: number; output: unknown; back: never }
  /** Calls back when the request may start. The turn lasts until the call is cancelled. */
  turn: { input: Turn; output: unknown; back: unknown }
  hold: { input: { site: string; waitMs: number }; output: number; back: never }
  /** Gives the text of a robots.txt, and calls back for one that it does not have. */
  robots: { input: { origin: string; route: string }; output: string; back: string }
}

export type Calls = Errands & Requests

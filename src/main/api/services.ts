import type { Logger } from 'pino'
import type { Problem } from '../../shared/problem'
import type { DemoSite } from '../demo/site'
import type { Alerter } from '../scan/archive/alerts/alerter'
import type { Searcher } from '../scan/archive/searcher'
import type { Inspector } from '../scan/discover/inspector'
import type { Recorder } from '../scan/discover/recorder'
import type { Engine } from '../scan/engine'
import type { Coordinator } from '../scan/queue/coordinator'
import type { Scanner } from '../scan/scanner'
import type { Metrics } from './metrics'
import type { Previews } from './preview'
import type { Downloads } from './search-downloads'
import type { Desktop } from './settings-calls'

/** What the routes work with. */
export interface Services {
  engine: Engine
  scanner: Scanner
  coordinator?: Coordinator
  alerter: Alerter
  inspector: Inspector
  recorder: Recorder
  previews: Previews
  searcher: Searcher
  downloads: Downloads
  demo: DemoSite | null
  log: Logger
  metrics: Metrics
  dataFolder: string
  /** From `--delay`. */
  delayMs?: number
  desktop?: Desktop
  problems: Problem[]
}

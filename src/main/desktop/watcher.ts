import type { Notice } from '../../shared/archive'
import type { MonitorRow } from '../../shared/monitor'
import type { Client } from './client'
import type { Status } from './status'

const needsOperator = ({ state, repair }: MonitorRow) =>
  state === 'broken' || state === 'degraded' || (state !== 'paused' && repair?.status === 'proposed')

/** Follows one server for the tray. After the first look, only the sources that changed are fetched. */
export class Watcher {
  private stamp: string | undefined
  private readonly needy = new Set<string>()
  private looking: Promise<Status | null> | undefined

  constructor(
    readonly call: Client,
    /** Is given the notices that the server cannot show by itself. */
    private readonly notify?: (notice: Notice) => void,
  ) {}

  /** Null if the server does not answer. Looks do not overlap, or a notice would be shown twice. */
  look(): Promise<Status | null> {
    this.looking ??= this.ask()
      .catch(() => null)
      .finally(() => {
        this.looking = undefined
      })
    return this.looking
  }

  private async ask(): Promise<Status> {
    const { stamp, isPaused, scans, failure, hasNotices } = await this.call('pulse', { since: this.stamp })
    if (stamp !== this.stamp) await this.catchUp()
    if (hasNotices && this.notify) await this.showNotices(this.notify)
    return { isPaused, isScanning: scans.length > 0, cannotStore: failure !== null, needyCount: this.needy.size }
  }

  private async catchUp(): Promise<void> {
    const { stamp, isWhole, sources } = await this.call('getMonitor', { since: this.stamp })
    if (isWhole) this.needy.clear()
    for (const source of sources) {
      if (needsOperator(source)) this.needy.add(source.id)
      else this.needy.delete(source.id)
    }
    this.stamp = stamp
  }

  private async showNotices(notify: (notice: Notice) => void): Promise<void> {
    const notices = await this.call('listNotices', {})
    // First, so that a server that cannot store the mark does not have them shown again at every look.
    await this.call('markNoticesShown', { keys: notices.map(({ key }) => key) })
    for (const notice of notices) notify(notice)
  }
}

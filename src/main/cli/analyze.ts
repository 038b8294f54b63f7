import { counted } from '../../shared/counted'
import { takeIn } from '../scan/archive/intake'
import { type Globals, withEngine } from './data'
import { progressBar, report, say } from './output'

export function run(options: Globals & { all?: boolean }): Promise<void> {
  return withEngine(options, async (engine) => {
    const { unstudied } = engine.store
    if (options.all) unstudied.redoAll()
    const total = unstudied.count()
    let [done, isInterrupted] = [0, false]
    const interrupt = () => {
      isInterrupted = true
    }
    process.once('SIGINT', interrupt).once('SIGTERM', interrupt)
    const bar = progressBar(() => ({ share: done / (total || 1), text: `${done}/${total} items` }))
    const isFinished = await takeIn(engine, {
      goesOn(count) {
        done = count
        return !isInterrupted
      },
    }).finally(bar.stop)
    say(`Analysed ${counted(done, 'item')}.`)
    if (isFinished) return
    report(
      `Stopped with ${counted(unstudied.count(), 'item')} left. “feedwright analyze” or “serve” goes on from here.`,
    )
    process.exitCode = 1
  })
}

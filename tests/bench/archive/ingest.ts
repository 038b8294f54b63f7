import { Piscina } from 'piscina'
import { takeIn } from '../../../src/main/scan/archive/intake'
import { tuneV8 } from '../../../src/main/scan/heap'
import { Store } from '../../../src/main/store/store'
import { END_MS, SPAN_MS, scans, sources } from './corpus.js'

const NOTES = { byRule: [], rules: '', idRule: null, ownId: null, encoding: null, date: null, hasOwnLink: true }
/** One item in so many is put in each rubric. */
const RUBRICS = { wide: 10, narrow: 1000 }

function cpuMs() {
  const { user, system } = process.cpuUsage()
  return (user + system) / 1000
}

/** Stores and takes in items as scans do. Tells the CPU time that each `step` of them took, in all threads. */
export async function ingest({ dataFolder, studyWorker, count, step, onStep }) {
  tuneV8()
  const store = await Store.open(dataFolder)
  const worker = new Piscina({ filename: studyWorker, maxThreads: 1 })
  let clockMs = END_MS - SPAN_MS
  const engine = { store, pool: { study: (input) => worker.run(input) }, now: () => clockMs }

  for (const { id, tags } of sources()) {
    const text = JSON.stringify({ tags, configurators: [{ path: [`https://${id}.example/`] }] })
    const key = store.sources.create(id)
    store.sources.addRevision(key, text, { title: id, tags, start: `https://${id}.example/`, language: null }, clockMs)
    store.sources.setPaused(key, true)
  }

  let [done, reported, spentMs] = [0, 0, 0]
  for (const { source, nowMs, items } of scans(count)) {
    clockMs = nowMs
    const startMs = cpuMs()
    const { key } = store.sources.byId(source.id)
    const stored = store.itemsOf(key)
    for (const values of items) {
      const record = { values, notes: NOTES, hiddenReason: null, configurator: 0, pageKey: values.link }
      store.transaction(() => stored.addKeys(stored.insert(record, 0, nowMs), [`url:${values.link}`]))
    }
    await takeIn(engine, { source: key })
    store.transaction(() => stored.arrive(nowMs))
    spentMs += cpuMs() - startMs
    done += items.length
    if (Math.floor(done / step) === Math.floor(reported / step) && done < count) continue
    onStep(done, spentMs / (done - reported))
    reported = done
    spentMs = 0
  }
  await takeIn(engine)

  for (const [name, every] of Object.entries(RUBRICS)) {
    const { lastInsertRowid } = store.sql.run('INSERT INTO rubrics (name) VALUES (?)', name)
    const members = 'INSERT INTO item_rubrics (item, rubric) SELECT item, ? FROM item_facts WHERE item % ? = 0'
    store.sql.run(members, lastInsertRowid, every)
  }
  await worker.destroy()
  store.close()
}

import { takeIn } from '../../src/main/scan/archive/intake'
import { testEngine } from './engine'

const BLANK = Object.fromEntries(
  'link title published author summary content text image categories language fields enclosure'
    .split(' ')
    .map((name) => [name, null]),
)
const NOTES = { byRule: [], rules: '', idRule: null, ownId: null, encoding: null, date: null, hasOwnLink: true }

export const recordOf = ({ hiddenReason = null, ...values }) => ({
  values: { ...BLANK, ...values },
  notes: NOTES,
  hiddenReason,
  configurator: 0,
  pageKey: 'page',
})

/** An engine whose archive is filled without a site. An item is its values, with `source` and `hiddenReason`. */
export async function archiveOf(items = [], tags = {}) {
  const engine = await testEngine()
  const { store } = engine
  const { connection } = store.sql

  function keyOf(id) {
    const known = store.sources.byId(id)?.key
    if (known) return known
    const key = store.sources.create(id)
    const heading = { title: `The ${id}`, tags: tags[id] ?? [], start: `https://${id}.example/`, language: null }
    store.sources.addRevision(key, `configurators: [{ path: ['${heading.start}'] }]`, heading, engine.now())
    return key
  }

  /** `skip` leaves out so many numbers before an item, which spreads a few items over several shards. */
  async function add(more, { arrives = true } = {}) {
    const seqs = store.transaction(() =>
      more.map(({ source = 'gazette', skip = 0, ...values }) => {
        connection.prepare("UPDATE sqlite_sequence SET seq = seq + ? WHERE name = 'items'").run(BigInt(skip))
        const items = store.itemsOf(keyOf(source))
        const seq = items.insert(recordOf(values), 0, engine.now())
        items.addKeys(seq, [`seq:${seq}`])
        return seq
      }),
    )
    await takeIn(engine)
    for (const id of new Set(arrives ? more.map(({ source = 'gazette' }) => source) : []))
      store.itemsOf(keyOf(id)).arrive(engine.now())
    return seqs
  }

  async function edit(seq, changes) {
    const items = store.itemsOf(connection.prepare('SELECT source FROM items WHERE seq = ?').pluck().get(seq))
    const old = items.byKey(`seq:${seq}`)
    items.update(old, recordOf({ ...old.values, ...changes }), engine.now())
    await takeIn(engine)
  }

  return { engine, store, connection, keyOf, add, edit, seqs: await add(items) }
}

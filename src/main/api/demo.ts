import { type DemoSite, startDemoSite } from '../demo/site'
import { demoSourceText } from '../demo/source'
import type { Engine } from '../scan/engine'
import { saveDraft } from '../scan/sources/catalogue'

const FIRST_CHOICE_PORT = 7342

const originAt = (port: number) => `http://127.0.0.1:${port}`

/** Offers the demo source to an empty data folder, once, and serves its site for as long as a source reads it. */
export async function startDemo(engine: Engine): Promise<DemoSite | null> {
  const { settings, sources, drafts } = engine.store
  const oldPort = settings.get('demoPort')
  const isFirstStart = oldPort === undefined && sources.summaries().length === 0 && !sources.byId('demo')
  const wantedPort = oldPort ?? FIRST_CHOICE_PORT
  const oldOrigin = originAt(wantedPort)
  // Before the demo has ever run, only its tag tells an example from a source for the user's own server.
  const readers = sources
    .summaries()
    .filter(({ start, tags }) => start.startsWith(`${oldOrigin}/`) && (oldPort !== undefined || tags.includes('demo')))
  if (!isFirstStart && readers.length === 0) return null

  const startAt = (port: number) => startDemoSite({ port, design: settings.get('demoDesign') })
  const site = await startAt(wantedPort).catch(() => startAt(0))
  settings.set('demoPort', Number(new URL(site.origin).port))
  if (isFirstStart) await saveDraft(engine, { id: 'demo', text: demoSourceText(site.origin), baseRevision: null })
  // Something else may have taken the port meanwhile, and the source must not scan that.
  const moved = (text: string) => text.replaceAll(oldOrigin, site.origin)
  for (const { id } of site.origin === oldOrigin ? [] : readers) {
    const { text = '', revision = 0 } = sources.byId(id) ?? {}
    const draft = drafts.all().find((each) => each.id === id)
    await saveDraft(engine, { id, text: moved(text), baseRevision: revision })
    if (draft) drafts.keep({ id, text: moved(draft.text), baseRevision: revision + 1 })
  }
  return site
}

import { expect, onTestFinished, test } from 'vitest'
import { startDemoSite } from '../../../../src/main/demo/site'
import { demoSourceText } from '../../../../src/main/demo/source'
import { StoredFeed } from '../../../../src/main/publish/stored-feed'
import { scanSource } from '../../../../src/main/scan/scan-source'
import { findSource, saveDraft } from '../../../../src/main/scan/sources/catalogue'
import { testEngine } from '../../../support/engine'

test('the demo’s source repairs itself after the relaunch: sections, pager, entry, every field and the comments', async () => {
  const [engine, site] = await Promise.all([testEngine(), startDemoSite({ port: 0 })])
  onTestFinished(() => site.close())
  await saveDraft(engine, { id: 'demo', text: demoSourceText(site.origin), baseRevision: null })
  const { key } = findSource(engine.store, 'demo')
  const items = () => new StoredFeed(engine.store, { source: key }, { limit: 1000 }).items()
  await scanSource(engine, key)
  const before = items()

  site.setDesign('modern')
  engine.clock.ms += 60_000
  const result = await scanSource(engine, key)

  expect(result).toMatchObject({ state: 'ok', added: 2, problems: [{ code: 'repaired' }] })
  expect(findSource(engine.store, 'demo').text.match(/# .*/g)).toEqual(demoSourceText(site.origin).match(/# .*/g))
  const now = new Map(items().map((item) => [item.id, item]))
  for (const { id, title, published, author, summary, categories, fields } of before) {
    expect(now.get(id)).toMatchObject({ title, published, author, summary, categories, fields })
    expect(now.get(id).link).toContain('/stories/')
  }
  expect(items().find(({ title }) => title.includes('new look'))).toMatchObject({
    published: '2025-11-03T07:00:00Z',
    summary: expect.stringMatching(/^Our website has been rebuilt/),
    text: expect.not.stringContaining('newsletter'),
    categories: ['Gazette'],
    fields: { comments: [{ who: 'limpet', said: 'Put it back.' }] },
  })
}, 120_000)

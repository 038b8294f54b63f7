import { expect, test } from 'vitest'
import { queueArticles } from '../../../src/main/scan/refresh'
import { sourceOf } from '../../../src/main/scan/sources/catalogue'
import { following, savedSource } from '../../support/engine'

test('a refresh queues every stored article, in short transactions with other work let in between', async () => {
  const { engine, stored, origin } = await savedSource({}, [following(), following()])
  const pages = engine.store.pagesOf(stored().key)
  engine.store.transaction(() => {
    for (let n = 0; n < 450; n++)
      pages.markRead(n % 2, `n/${n}`, { url: `${origin}/n/${n}`, headline: '', title: null, date: null })
  })
  const queued = queueArticles(engine, stored().key, sourceOf(stored()))
  expect(pages.pending()).toHaveLength(200)
  await queued
  expect(pages.pending()).toHaveLength(450)
})

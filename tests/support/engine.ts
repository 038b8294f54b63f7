import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { StoredFeed } from '../../src/main/publish/stored-feed'
import studyAll, { identify } from '../../src/main/scan/archive/study'
import { closeEngine } from '../../src/main/scan/engine'
import { runPageTask } from '../../src/main/scan/page-tasks'
import { outputOf } from '../../src/main/scan/pool'
import { scanSource } from '../../src/main/scan/scan-source'
import { findSource, saveDraft } from '../../src/main/scan/sources/catalogue'
import { Screenshots } from '../../src/main/store/screenshots'
import { Store } from '../../src/main/store/store'
import { createWeb } from '../../src/main/web/web'
import { serve } from './serve'

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'feedwright-test-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }))
  return folder
}

/** The real parts, with page tasks run in this thread (on copies, as between threads) and a clock that can be moved. */
export async function testEngine({ folder = scratchFolder(), web = {} } = {}) {
  const store = await Store.open(folder)
  const clock = { ms: Date.parse('2026-03-15T12:00:00Z') }
  const now = () => clock.ms
  const pool = {
    run: async (name, input) => outputOf(structuredClone(runPageTask(structuredClone({ name, input })))),
    study: async (input) => structuredClone(await studyAll(structuredClone(input))),
    identify,
    close: async () => {},
  }
  const screenshots = new Screenshots(join(folder, 'screenshots'))
  const engine = {
    store,
    pool,
    now,
    screenshots,
    web: createWeb({ state: store.web, version: '0', leastGapMs: 0, now, ...web }),
  }
  onTestFinished(() => closeEngine(engine))
  return { ...engine, clock, folder }
}

/** Serves `pages`, which a test may change between scans: a path to a body, or to a request handler. */
export function serveSite(pages, host?) {
  return serve((request, response) => {
    const page = pages[request.url] ?? pages[request.url.split(/[?;]/)[0]]
    const body = typeof page === 'function' ? page(request, response) : page
    if (response.headersSent) return
    response.writeHead(page === undefined ? 404 : 200, { 'content-type': 'text/html; charset=utf-8' }).end(body)
  }, host)
}

export const reply =
  (status, headers = {}, body = '') =>
  (_, response) =>
    void response.writeHead(status, headers).end(body)

/** A source file whose start paths are completed with the origin. */
export function sourceText(origin, configurators, settings = {}) {
  const whole = [configurators].flat().map(({ path: [start, ...steps], ...rest }) => ({
    ...rest,
    path: [Array.isArray(start) ? start.map((each) => origin + each) : origin + start, ...steps],
  }))
  return JSON.stringify({ ...settings, configurators: whole })
}

/** One saved source on one site. */
export async function savedSource(pages, configurators, settings = {}) {
  const [engine, site] = await Promise.all([testEngine(), serveSite(pages)])
  const stored = () => findSource(engine.store, 'site')
  const save = (next, nextSettings = settings) =>
    saveDraft(engine, {
      id: 'site',
      text: sourceText(site.origin, next, nextSettings),
      baseRevision: engine.store.sources.byId('site')?.revision ?? null,
    })
  const items = () => new StoredFeed(engine.store, { source: stored().key }, { limit: 100_000 }).items()
  await save(configurators)
  return {
    ...site,
    engine,
    save,
    stored,
    items,
    titles: () =>
      items()
        .map(({ title }) => title)
        .sort(),
    ids: () =>
      items()
        .map(({ id }) => id)
        .sort(),
    timesAsked: (path) => site.requests.filter((each) => each === path).length,
    /** Scans once, after the site has changed as given. */
    scan(changes = {}, options = {}) {
      Object.assign(pages, changes)
      return scanSource(engine, stored().key, options)
    },
  }
}

export const TEXTS = {
  ferry: 'The island ferry sails again from Monday after engineers replaced both propeller shafts in dry dock.',
  bridge: 'Councillors voted to open a swing bridge for cyclists, ending eleven years of argument about tolls.',
  market: 'Stallholders want longer Saturday hours because evening trade doubled during last summer’s trial.',
}

export const article = (title, text = `${title} is what this story is about, and nothing else.`, more = '') =>
  `<h1>${title}</h1><div class="story"><p>${text}</p></div>${more}`

/** A listing of `[address, headline]` pairs, or of addresses under one headline. */
export const listing = (...links) =>
  links
    .map((link) => (Array.isArray(link) ? link : [link, 'More']))
    .map(([href, text]) => `<li><a href="${href}">${text}</a></li>`)
    .join('')

export const following = (structure = {}, step = {}) => ({
  path: ['/', { css: 'li a', ...step }],
  structure: { title: 'h1', content: '.story', ...structure },
})

import { contextOf } from '../../src/main/extract/context'
import { followStep } from '../../src/main/extract/links'
import { nextPage } from '../../src/main/extract/next-page'
import { decodePage } from '../../src/main/page/page'
import { findCategory } from '../../src/main/scan/discover/category'
import { accessToNamed } from '../../src/main/scan/discover/load-page'
import { Downloader } from '../../src/main/scan/download'
import { testEngine } from './engine'
import { serve } from './serve'

/** A site served on loopback, with what the search for a category and the sampling need to read it. */
export async function visitedSite(served) {
  const [engine, site] = await Promise.all([testEngine(), typeof served === 'function' ? serve(served) : served])
  const downloader = new Downloader(engine.web, await accessToNamed(engine, site.origin))
  const read = (url) => downloader.page(new URL(url, site.origin).href)
  const settings = { nowMs: engine.now() }

  /** The addresses, without the origin, that a path reaches. */
  async function targetsOf([start, ...steps]) {
    let reached = [start].flat()
    for (const step of steps) {
      const found = []
      for (let url of reached) {
        for (let left = step.pages ?? 1; url && left > 0; left--) {
          const context = contextOf(decodePage(await read(url)), settings, {})
          found.push(...followStep(context, step, []).links.map((link) => link.url))
          url = nextPage(context, step, [])
        }
      }
      reached = [...new Set(found)]
    }
    return reached.map((url) => url.replace(site.origin, ''))
  }

  const find = async (path, options = {}) =>
    findCategory({ engine, read, settings, product: await read(path), ...options })
  return { ...site, engine, read, settings, targetsOf, find }
}

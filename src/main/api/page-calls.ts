import { z } from 'zod'
import type { PageInfo } from '../../shared/api'
import { type Problem, ProblemError } from '../../shared/problem'
import { itemDocument } from '../page/preview'
import type { OpenPage } from '../scan/discover/inspector'
import { bytesOf } from '../scan/download'
import { type Calls, call, DRAFT_REF } from './call'
import type { Services } from './services'

export type PageCallName = 'openPage' | 'getPage' | 'getPageViews' | 'getScreenshot' | 'tryRules' | 'previewItem'

const BY_KEY = z.object({ key: z.string() })
const TRIAL = DRAFT_REF.extend({
  chosen: z.object({ configurator: z.number(), depth: z.number(), url: z.string() }).array(),
  download: z.boolean(),
})
const ITEM_PREVIEW = z.object({
  item: z.object({ content: z.string().nullable(), language: z.string().nullable() }),
  source: DRAFT_REF,
  dark: z.boolean(),
})
// An item's content holds absolute addresses alone, so its page needs no address of its own.
const NOWHERE = 'http://item.invalid/'

const NO_SCREENSHOT: Problem = {
  code: 'no-screenshot',
  message: 'The screenshot has made room for newer ones.',
  fix: 'Scan the source again to take another.',
}

const viewInput = ({ download, encoding }: OpenPage) => ({ bytes: bytesOf(download), encoding })

export async function pageInfoOf(
  { engine: { pool }, inspector, previews }: Services,
  page: OpenPage,
): Promise<PageInfo> {
  const { key, viewer, download, problems } = page
  const { url, status, elapsedMs, body } = download
  // By key, so that a preview does not keep its page in memory once the cache has let it go.
  const previewPath = previews.add(
    (assetPrefix) => pool.run('preview', { ...viewInput(inspector.get(key)), assetPrefix }),
    (assetUrl, signal) => inspector.fetchAsset(viewer, assetUrl, signal),
  )
  const decoded = await pool.run('decode', viewInput(page))
  return { key, url, status, bytes: body.length, elapsedMs, ...decoded, previewPath, problems }
}

export function pageCalls(services: Services): Calls<PageCallName> {
  const { engine, inspector, previews } = services
  const { pool } = engine
  const infoOf = (page: OpenPage) => pageInfoOf(services, page)

  return {
    openPage: call(
      z.object({ url: z.string(), source: DRAFT_REF.optional(), reload: z.boolean().optional() }),
      async ({ url, source, reload }) => infoOf(await inspector.open(inspector.viewerOf(source, url), url, reload)),
    ),
    getPage: call(BY_KEY, ({ key }) => infoOf(inspector.get(key))),
    getPageViews: call(BY_KEY, ({ key }) => pool.run('views', viewInput(inspector.get(key)))),
    getScreenshot: call(z.object({ path: z.string() }), ({ path }) => {
      const picture = engine.screenshots.read(path)
      if (!picture) throw new ProblemError(NO_SCREENSHOT, 'not-found')
      return { dataUrl: `data:image/png;base64,${picture.toString('base64')}` }
    }),
    tryRules: call(TRIAL, (request) => inspector.tryRules(request)),
    previewItem: call(ITEM_PREVIEW, async ({ item, source, dark }) => {
      const viewer = inspector.viewerOf(source, NOWHERE)
      const html = itemDocument(item.content ?? '', { dark, language: item.language })
      const bytes = { url: NOWHERE, body: Buffer.from(html), mediaType: 'text/html', charset: 'utf-8' }
      const previewPath = previews.add(
        (assetPrefix) => pool.run('preview', { bytes, assetPrefix }),
        (assetUrl, signal) => inspector.fetchAsset(viewer, assetUrl, signal),
      )
      return { previewPath }
    }),
  }
}

import type { Source } from '../../../shared/source/types'
import { startingAt } from '../../../shared/source/types'
import type { PageBytes } from '../../page/page'
import type { Access } from '../../web/types'
import { accessOfDraft, hostKindsOf } from '../access'
import { Downloader } from '../download'
import type { Engine } from '../engine'

/** The operator named this page, so it is allowed as a start is; the source's headers still keep to their origin. */
export async function accessToNamed(engine: Engine, url: string, id = '', source?: Source): Promise<Access> {
  if (!source) return accessOfDraft(engine, id, startingAt(url))
  const access = await accessOfDraft(engine, id, source)
  const kinds = await hostKindsOf(engine.web, startingAt(url))
  access.privateHosts.push(...Object.keys(kinds).filter((host) => kinds[host] === 'private'))
  return access
}

/** Downloads an address. A saved page that was given no address gets that of its canonical link. */
export async function loadPage(engine: Engine, page: string | PageBytes, encoding?: string): Promise<PageBytes> {
  if (typeof page === 'string') return new Downloader(engine.web, await accessToNamed(engine, page)).page(page)
  const canonical = page.url.startsWith('file:') && (await engine.pool.run('canonical', { bytes: page, encoding }))
  return { ...page, url: canonical || page.url }
}

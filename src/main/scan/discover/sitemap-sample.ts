import type { StepObject } from '../../../shared/source/types'
import type { Settings } from '../../extract/context'
import type { Download } from '../../web/types'
import { bytesOf } from '../download'
import type { Pool } from '../pool'

interface Index {
  url: string
  sitemaps: string[]
  step: StepObject
  settings: Settings
}

const MOST_OPENED = 5

/** Some of the addresses that an index of sitemaps leads to: those of the first sitemap that has any. */
export async function linksBelowIndex(
  pool: Pool,
  { url: indexUrl, sitemaps, step, settings }: Index,
  open: (url: string) => Promise<{ download: Download } | undefined>,
): Promise<string[]> {
  const opened = new Set([indexUrl])
  let waiting = sitemaps
  while (opened.size <= MOST_OPENED) {
    const url = waiting.find((each) => !opened.has(each))
    const page = url && (await open(url))
    if (!url || !page) break
    opened.add(url)
    const probe = { configurator: 0, depth: 0, step, structure: {} }
    const found = await pool.run('probe', { bytes: bytesOf(page.download), probe, settings })
    if (found.links.length > 0) return found.links
    waiting = found.sitemaps.concat(waiting)
  }
  return []
}

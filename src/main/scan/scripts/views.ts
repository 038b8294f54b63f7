import { givesMessages, type StepObject } from '../../../shared/source/types'
import { addressKey } from '../../extract/address'
import { digest } from '../../extract/digest'
import type { Link } from '../../extract/links'
import type { Reading } from '../../extract/reading'
import type { TargetOptions } from '../../extract/target'
import type { Download } from '../../web/types'
import { bytesOf } from '../download'
import type { TaskOutput } from '../page-tasks'
import type { Pool } from '../pool'

/** A counter or a "2 minutes ago" may have changed since the view before. */
function signOf({ ownId, values: { link, author, text }, rawTitle, date }: Reading): string {
  return digest(ownId ?? [link, rawTitle, author, text, date?.isRelative ? null : date?.printed])
}

/** Joins the messages of views that overlap. Twins within one view stay two. */
export function joinedMessages(views: Reading[][]): Reading[] {
  let before = new Map<string, number>()
  return views.flatMap((readings) => {
    const [repeats, counts] = [before, new Map<string, number>()]
    before = counts
    return readings.filter((reading) => {
      const sign = signOf(reading)
      const count = (counts.get(sign) ?? 0) + 1
      counts.set(sign, count)
      return count > (repeats.get(sign) ?? 0)
    })
  })
}

/** The top of the list is the view that is screened for walls and shown to the source's health. */
async function readViews<Output>(page: Download, read: (view: Download, isTop: boolean) => Promise<Output>) {
  const [top = page, ...rest] = [...(page.earlier ?? []), page]
  const first = await read(top, true)
  const all = [first]
  for (const view of rest) all.push(await read(view, false))
  return { first, last: all.at(-1) ?? first, all }
}

/** Applies a step to a page, and to what it showed earlier and has dropped. */
export async function readListing(
  pool: Pool,
  page: Download,
  { link, ...input }: { step: StepObject; options: TargetOptions; link: Link },
): Promise<TaskOutput<'listing'>> {
  if (!page.earlier) return pool.run('listing', { bytes: bytesOf(page), ...input, link })
  const { first, last, all } = await readViews(page, (view, isTop) =>
    pool.run('listing', { bytes: bytesOf(view), ...input, ...(isTop && { link }) }),
  )
  const byKey = new Map<string, Link>()
  for (const each of all.flatMap(({ links }) => links)) {
    const key = addressKey(each.url, input.options.settings.ignoreParams)
    if (!byKey.get(key)?.headline) byKey.set(key, each)
  }
  return { ...first, links: [...byKey.values()], next: last.next }
}

/** Cuts the items from a page. Its messages include those that it showed earlier and has dropped. */
export async function readTarget(
  pool: Pool,
  page: Download,
  { options, link }: { options: TargetOptions; link?: Link },
): Promise<TaskOutput<'target'>> {
  if (!page.earlier || !givesMessages(options.structure))
    return pool.run('target', { bytes: bytesOf(page), options, link })
  const { first, last, all } = await readViews(page, (view, isTop) =>
    pool.run('target', { bytes: bytesOf(view), options, ...(isTop && { link }) }),
  )
  const readings = joinedMessages(all.map(({ target }) => target.readings))
  const missed = readings.length > 0 ? null : first.target.missed
  return { ...first, target: { ...first.target, readings, missed, next: last.target.next } }
}

import { gunzipSync } from 'node:zlib'
import { request } from 'undici'

const SITES_AT_ONCE = 16

export const { starts, rules } = JSON.parse(process.argv[2])

export async function download(url) {
  const { body } = await request(url, { headers: { 'accept-encoding': 'gzip' } })
  return gunzipSync(await body.arrayBuffer()).toString()
}

export async function forEachSite(work) {
  const waiting = starts.values()
  const lane = async () => {
    for (const start of waiting) await work(start)
  }
  await Promise.all(Array.from({ length: SITES_AT_ONCE }, lane))
}

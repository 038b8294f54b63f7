// The news sites, each on a loopback port of its own. This is a process apart, so that no contestant pays for it.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { gzipSync } from 'node:zlib'
import { articlePage, frontPage } from './news-site.js'

const ROBOTS = 'User-agent: *\nDisallow: /search\nDisallow: /share/\n'
const ETAG = '"first-edition"'

const siteCount = Number(process.argv[2])
/** A small web keeps its articles once they are made, so that it is not what the contestants wait for. */
const kept = siteCount <= 150 ? new Map() : null
let served = 0

function compressedArticle(site, number) {
  const body = kept?.get(`${site} ${number}`) ?? gzipSync(articlePage(site, Number(number)), { level: 1 })
  kept?.set(`${site} ${number}`, body)
  return body
}

/** A third of the sites have ETags. A third have none, and a third have none and never send the same bytes twice. */
function answer(site, { url, headers }, response) {
  if (url === '/robots.txt') return response.writeHead(200, { 'content-type': 'text/plain' }).end(ROBOTS)
  const number = /^\/news\/(\d+)\//.exec(url)?.[1]
  if (!number && url !== '/') return response.writeHead(404).end()
  if (site % 3 === 0) response.setHeader('etag', ETAG)
  if (site % 3 === 0 && headers['if-none-match'] === ETAG) return response.writeHead(304).end()
  const stamp = site % 3 === 2 ? `<meta name="request" content="${served++}">` : ''
  response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'content-encoding': 'gzip' })
  response.end(number ? compressedArticle(site, number) : gzipSync(frontPage(site, stamp), { level: 1 }))
}

const starts = []
for (let site = 0; site < siteCount; site++) {
  const server = createServer((request, response) => answer(site, request, response)).listen(0, '127.0.0.1')
  await once(server, 'listening')
  starts.push(`http://127.0.0.1:${server.address().port}/`)
}
process.on('disconnect', () => process.exit())
process.send(starts)

import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { createRequire } from 'node:module'
import { join, resolve } from 'node:path'

export const CLI = resolve(process.env.FEEDWRIGHT_BUILD ?? 'out', 'main/cli.js')
export const SOURCES = 1500
const ITEMS = 1_000_000
const SITES = 50
const NEW_ARTICLES = 4
const DAY_MS = 86_400_000

export function openDatabase(dataFolder) {
  const driver = Number(process.versions.napi) >= 10 ? 'better-sqlite3' : 'better-sqlite3-node20'
  return new (createRequire(import.meta.url)(driver))(join(dataFolder, 'feedwright.db'))
}

function pageAt(path) {
  if (path.endsWith('/'))
    return Array.from(
      { length: NEW_ARTICLES },
      (_, at) => `<li><a href="${path}${at}">Story ${path}${at}</a></li>`,
    ).join('')
  return `<h1>Story ${path}</h1><div class="story">${`<p>The report at ${path} goes on for a while.</p>`.repeat(60)}</div>`
}

/** Loopback sites on which every path that ends in a slash lists a few articles. */
export async function startSites() {
  const servers = Array.from({ length: SITES }, () =>
    createServer(({ url }, response) =>
      response.writeHead(url === '/robots.txt' ? 404 : 200, { 'content-type': 'text/html' }).end(pageAt(url)),
    ).listen(0, '127.0.0.1'),
  )
  await Promise.all(servers.map((server) => once(server, 'listening')))
  return {
    origins: servers.map((server) => `http://127.0.0.1:${server.address().port}`),
    close: () => servers.map((server) => server.close().closeAllConnections()),
  }
}

/** A data folder of 1,500 sources, none of them due, with a million short items from the last 30 days. */
export function fillFolder(folder, origins) {
  const [files, dataFolder] = [join(folder, 'sources'), join(folder, 'data')]
  mkdirSync(files, { recursive: true })
  for (let at = 0; at < SOURCES; at++) {
    const path = [`${origins[at % SITES]}/${at}/`, { css: 'li a' }]
    const source = { title: `Source ${at}`, configurators: [{ path, structure: { title: 'h1', content: '.story' } }] }
    writeFileSync(join(files, `source-${at}.json`), JSON.stringify(source))
  }
  execFileSync(process.execPath, [CLI, '--data', dataFolder, 'add', files], { stdio: 'ignore' })

  const database = openDatabase(dataFolder)
  database.exec(`BEGIN;
    WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${ITEMS})
    INSERT INTO items (id, source, arrival, configurator, page_key, place, is_date_open, first_seen_ms, title, text, notes)
      SELECT printf('old-%07d', n), 1 + n % ${SOURCES}, n, 0, '', 0, 0, ${Date.now()} - (${ITEMS} - n) * ${(30 * DAY_MS) / ITEMS},
        'Old story ' || n, hex(randomblob(100)), '{"byRule":[]}' FROM numbers;
    REPLACE INTO settings VALUES ('lastArrival', '${ITEMS}');
    UPDATE sources SET state = 'ok', next_scan_ms = ${Date.now() + DAY_MS},
      item_count = (SELECT count(*) FROM items WHERE source = key);
    DELETE FROM arrivals;
    INSERT INTO arrivals SELECT source, first_seen_ms / ${DAY_MS}, count(*) FROM items GROUP BY 1, 2;
    COMMIT`)
  database.close()
  return dataFolder
}

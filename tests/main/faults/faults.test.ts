import { execFile } from 'node:child_process'
import { copyFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { databaseFile, prepareDataFolder } from '../../../src/main/store/folder'
import { builtCommand, CLI } from '../../support/cli'
import { expectRecovery, expectSound, newsWeb } from './web'

const HTML = { 'content-type': 'text/html' }

/** Three kills in a row for each seed: after how many requests, and how many milliseconds later. */
const KILLS = fc.sample(
  fc.array(fc.tuple(fc.integer({ min: 1, max: 30 }), fc.nat(12)), { minLength: 3, maxLength: 3 }),
  {
    seed: 5,
    numRuns: 4,
  },
)

test.each(KILLS.map((kills) => [kills]))('a scan that is killed at %j loses and repeats nothing', async (kills) => {
  const web = await newsWeb()
  const ends = []
  for (const [requestCount, delayMs] of kills) {
    const scan = web.cli.start('scan')
    let seen = 0
    web.faults.on = (_, response) => {
      if (++seen !== requestCount) return
      setTimeout(scan.kill, delayMs)
      // Never answered, so the scan cannot end before the kill.
      response.writeHead(200, HTML)
    }
    ends.push(await scan.exited)
    expectSound(databaseFile(web.cli.dataFolder))
  }
  expect(ends[0]).toBe(null)
  await expectRecovery(web)
})

test('two scans and a server at once store every item once', async () => {
  const web = await newsWeb()
  const [server, ...scans] = await Promise.all([web.cli.serve('--port', '0'), web.cli.run('scan'), web.cli.run('scan')])
  await server.kill()
  expect(scans.map(({ code }) => code)).toEqual([0, 0])
  await expectRecovery(web)
})

// A limit on a file's size refuses writes as a full disk does, and needs no rights to set.
test.skipIf(process.platform === 'win32')('a disk that fills up is named, and costs no item', async () => {
  const web = await newsWeb()
  const blocks = Math.ceil(statSync(databaseFile(web.cli.dataFolder)).size / 512) + 400
  const call = [process.execPath, CLI, '--data', web.cli.dataFolder, '--delay', '0', 'scan']
  const failure = await promisify(execFile)('sh', ['-c', `ulimit -f ${blocks} && exec "$@"`, 'sh', ...call]).catch(
    (error) => error,
  )
  expect(failure).toMatchObject({ code: 1, stderr: expect.stringContaining('Free some space on its disk') })
  await expectRecovery(web)
})

const BOMB = gzipSync(Buffer.alloc(64 * 1024 * 1024, 'a'))

test.each([
  [
    'resets the connection halfway',
    (_, response) =>
      response.writeHead(200, HTML).write('<h1>Half</h1><div class="story">A', () => response.socket.resetAndDestroy()),
  ],
  [
    'sends less than it announced',
    (_, response) =>
      response.writeHead(200, { ...HTML, 'content-length': 9000 }).write('<h1>Half</h1>', () => response.socket.end()),
  ],
  [
    'drips for ever',
    (_, response) => {
      const timer = setInterval(() => response.write('<p>.'), 100)
      response.writeHead(200, HTML).on('close', () => clearInterval(timer))
    },
  ],
  [
    'sends an archive that expands',
    (_, response) => response.writeHead(200, { ...HTML, 'content-encoding': 'gzip' }).end(BOMB),
  ],
  ['redirects in a loop', (request, response) => response.writeHead(302, { location: request.url }).end()],
])('a site that %s fails those pages alone', async (_name, misbehave) => {
  const web = await newsWeb({ request: { timeout: '3s' } })
  web.faults.on = (request, response) =>
    ['/older', '/story/1003'].includes(request.url) && void misbehave(request, response)
  expect((await web.cli.lines('scan')).map(({ added }) => added)).toEqual([17, 17, 17])
  await expectRecovery(web)
})

test('a backup taken during a scan is sound, private, and can be scanned on', async () => {
  const web = await newsWeb()
  const file = join(web.cli.folder, 'copy.db')
  const scans = (async () => {
    for (let round = 0; round < 3; round++) await web.cli.run('scan', '--refresh')
  })()
  await new Promise((resolve) => {
    web.faults.on = (request) => void (request.url === '/story/1005' && resolve(null))
  })
  expect(await web.cli.run('backup', file)).toMatchObject({ code: 0 })
  await scans
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o777).toBe(0o600)

  const restored = builtCommand()
  prepareDataFolder(restored.dataFolder)
  copyFileSync(file, databaseFile(restored.dataFolder))
  await expectRecovery({ ...web, cli: restored })
})

import { expect, test } from 'vitest'
import { following } from '../../../support/engine'
import { eventually, fleet, holdNextStory, holdRequest } from './fleet'

const SLOW = { timeout: 150_000 }

/** Two sources whose pages are visited whole by a worker, and one whose configurators share their downloads. */
async function busyFleet() {
  const it = await fleet()
  await it.addSite('north')
  await it.addSite('south')
  await it.addSite('west', { configurators: [following(), following()] })
  return it
}

async function expectCleanEnd(it, scan) {
  expect(await scan.exited).toBe(0)
  expect(scan.stdout.match(/: ok, 12 new/g)).toHaveLength(3)
  await it.expectEveryItemOnce()
}

test.each([
  ['killed', 'SIGKILL'],
  ['stopped', 'SIGTERM'],
])('the pages of a worker that is %s go to another, within the same scan', SLOW, async (_, signal) => {
  const it = await busyFleet()
  const first = await it.worker()
  const held = holdNextStory(it.hooks)
  const scan = it.start('scan')
  await held
  await it.worker()
  first.signal(signal)
  await expectCleanEnd(it, scan)
  if (signal === 'SIGTERM') expect(await first.exited).toBe(0)
})

test('the pages of a frozen worker go to another, and it works again when it wakes', SLOW, async () => {
  const it = await busyFleet()
  const frozen = await it.worker()
  const held = holdNextStory(it.hooks)
  const scan = it.start('scan')
  const address = await held
  frozen.signal('SIGSTOP')
  const heldAgain = holdRequest(it.hooks, (each) => each === address)
  const heir = await it.worker()
  await heldAgain
  frozen.signal('SIGCONT')
  await heir.kill()
  await expectCleanEnd(it, scan)
})

test('a coordinator that wakes from sleep goes on with its workers', SLOW, async () => {
  const it = await busyFleet()
  const worker = await it.worker()
  const held = holdNextStory(it.hooks)
  const scan = it.start('scan')
  await held
  scan.signal('SIGSTOP')
  await eventually(() => worker.stderr).toContain('"released"')
  scan.signal('SIGCONT')
  await expectCleanEnd(it, scan)
})

test('a killed coordinator loses nothing, and its workers serve the next', SLOW, async () => {
  const it = await busyFleet()
  await Promise.all([it.worker(), it.worker()])
  const held = holdNextStory(it.hooks)
  const killed = it.start('scan')
  await held
  expect(await killed.kill()).toBe(null)
  expect(await it.start('scan').exited).toBe(0)
  await it.expectEveryItemOnce()
  await eventually(() => it.redis.command('KEYS', 'feedwright:*-*-*-*-*-*')).toEqual([])
})

test.each([
  ['empty', false],
  ['from an old snapshot', true],
])('a scan goes on when Redis comes back %s, and says what it waits for', SLOW, async (_, hasSnapshot) => {
  const it = await busyFleet()
  await Promise.all([it.worker(), it.worker()])
  const held = holdNextStory(it.hooks)
  const scan = it.start('scan')
  await held
  if (hasSnapshot) await it.redis.command('SAVE')
  await it.redis.kill()
  await eventually(() => scan.stderr).toContain(`Waiting for Redis at ${it.redis.url}`)
  await it.redis.start()
  await expectCleanEnd(it, scan)
})

test('a scan waits for Redis, then for a worker, and outlasts a flush', SLOW, async () => {
  const it = await fleet({ isStarted: false })
  const site = await it.addSite('north')
  const scan = it.start('scan')
  await eventually(() => scan.stderr).toContain('Waiting for Redis')
  await it.redis.start()
  await eventually(() => scan.stderr).toContain(`Waiting for a worker on ${it.redis.url}.`)
  await it.redis.command('FLUSHALL')
  expect(site.requests).toEqual([])
  await it.worker()
  expect(await scan.exited).toBe(0)
  await it.expectEveryItemOnce()
})

test('a scan that is stopped with pages at a worker ends as it does alone', async () => {
  const it = await fleet()
  const site = await it.addSite('north')
  await it.worker()
  it.hooks.on = ({ url }, response) => void (url > '/story/1001' && response.flushHeaders())
  const scan = it.start('scan')
  await eventually(() => site.requests).toContain('/story/1003')
  expect(await scan.kill('SIGINT')).toBe(1)
  expect(scan.stderr).toMatch(/Stopped\. What was found is stored, and the next scan reads the rest\.\n$/)
})

test('a Redis that fills up is named, and the scan goes on when it has room', SLOW, async () => {
  const it = await fleet()
  await it.addSite('north')
  const scan = it.start('scan')
  await eventually(() => scan.stderr).toContain('Waiting for a worker')
  await it.redis.command('CONFIG', 'SET', 'maxmemory', '1')
  await it.redis.command('FLUSHALL')
  await eventually(() => scan.stderr).toContain('is out of memory')
  expect(await it.start('worker', '--no-browser').exited).toBe(1)
  await it.redis.command('CONFIG', 'SET', 'maxmemory', '0')
  await it.worker()
  expect(await scan.exited).toBe(0)
  await it.expectEveryItemOnce()
})

test('a scan and a worker that wait for Redis can be stopped', async () => {
  const it = await fleet()
  await it.addSite('north')
  const early = await it.worker()
  await it.redis.kill()
  const [scan, late] = [it.start('scan'), await it.worker()]
  await eventually(() => scan.stderr).toContain('Waiting for Redis')
  expect(await Promise.all([scan, early, late].map((each) => each.kill('SIGTERM')))).toEqual([1, 0, 0])
  expect(await it.cli.lines('status')).toMatchObject([{ state: 'new' }])
})

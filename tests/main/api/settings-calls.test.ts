import { expect, test } from 'vitest'
import { settingsCalls } from '../../../src/main/api/settings-calls'
import { accessOfDraft, bindingOf } from '../../../src/main/scan/access'
import { DAY_MS } from '../../../src/shared/duration'
import { startingAt } from '../../../src/shared/source/types'
import { article, following, listing, reply, savedSource, testEngine } from '../../support/engine'
import { serve } from '../../support/serve'

const PASSWORD = 'p@ss/${KEY}$&'
const SITE = 'http://gazette.test/'

/** No name resolves, so only a proxy can reach `SITE`. */
async function desk(web = {}) {
  const engine = await testEngine({
    web: { env: {}, resolve: () => Promise.reject(new Error('no such name')), ...web },
  })
  const calls = settingsCalls({ engine, dataFolder: engine.folder })
  async function get(url, request = {}) {
    const source = { ...startingAt(url), request: { robots: false, ...request } }
    return engine.web.fetch({ url, access: await accessOfDraft(engine, 'site', source), cookies: [], purpose: 'page' })
  }
  return { engine, calls, get }
}

async function startProxy() {
  const logins = []
  const proxy = await serve((request, response) => {
    logins.push(atob(request.headers['proxy-authorization']?.slice('Basic '.length) ?? ''))
    response.end('Passed on')
  })
  return { ...proxy, logins }
}

test('the proxy serves the sources that name none, with its login as it was typed', async () => {
  const [{ engine, calls, get }, usual, own] = await Promise.all([desk(), startProxy(), startProxy()])
  engine.store.secrets.set('site', bindingOf(startingAt(SITE)), 'KEY', 'the-source’s-own')
  await calls.setProxy({ proxy: { address: usual.origin, user: 'ann' }, password: PASSWORD })
  expect(await get(SITE)).toMatchObject({ outcome: 'downloaded' })
  await get(`${SITE}own`, { proxy: own.origin })
  expect(await get(`${SITE}direct`, { proxy: false })).toMatchObject({ problem: { code: 'unreachable' } })
  expect([usual.requests, usual.logins]).toEqual([[SITE], [`ann:${PASSWORD}`]])
  expect([own.requests, own.logins]).toEqual([[`${SITE}own`], ['']])
})

test('a private host is reached without the proxy, and what it redirects to through it', async () => {
  const [{ calls, get }, proxy] = await Promise.all([desk(), startProxy()])
  const intranet = await serve(reply(302, { location: SITE }))
  await calls.setProxy({ proxy: { address: proxy.origin, user: null } })
  await get(`${intranet.origin}/`)
  expect([intranet.requests, proxy.requests]).toEqual([['/'], [SITE]])
})

test('the address guard holds behind the proxy', async () => {
  const [{ calls, get }, intranet] = await Promise.all([desk(), serve(reply(200))])
  const proxy = await serve(reply(302, { location: `${intranet.origin}/` }))
  await calls.setProxy({ proxy: { address: proxy.origin, user: null } })
  expect(await get(SITE)).toMatchObject({ problem: { code: 'private-address' } })
  expect([proxy.requests, intranet.requests]).toEqual([[SITE], []])
})

test('the proxy’s password comes back in no answer and no problem, and goes to no other proxy', async () => {
  const [{ calls, get }, proxy] = await Promise.all([desk(), serve(reply(407))])
  await calls.setProxy({ proxy: { address: proxy.origin.replace('//', '//ann:hunter2@'), user: null } })
  await calls.setProxy({ proxy: { address: proxy.origin, user: 'ann' } })
  const [settings, refused] = [await calls.getSettings(), await get(SITE)]
  await proxy.close()
  const unreached = await get(SITE)
  expect(settings.proxy).toEqual({ address: proxy.origin, user: 'ann', hasPassword: true })
  expect([refused.problem.code, unreached.problem.code]).toEqual(['proxy', 'proxy'])
  expect(JSON.stringify([settings, refused, unreached])).not.toContain('hunter2')

  await calls.setProxy({ proxy: { address: 'socks5://proxy.test:1080', user: 'ann' } })
  expect((await calls.getSettings()).proxy).toEqual({
    address: 'socks5://proxy.test:1080',
    user: 'ann',
    hasPassword: false,
  })
})

test.each([
  ['setProxy', { proxy: { address: 'ftp://ann:hunter2@proxy.test', user: null } }, 'wrong-proxy'],
  ['setProxy', { proxy: { address: 'http://ann:12/hunter2@proxy.test', user: null } }, 'wrong-proxy'],
  ['setDelay', { delay: 'slowly' }, 'wrong-delay'],
  ['setDelay', { delay: '2 days' }, 'wrong-delay'],
  ['setBrowser', { program: '/no/such/browser' }, 'no-browser'],
  ['setRetention', { days: 0, mayPurge: true }, 'wrong-call'],
  ['changeDataFolder', {}, 'not-the-app'],
])('%s refuses %j, and changes nothing', async (name, input, code) => {
  const { calls } = await desk()
  const before = await calls.getSettings()
  const { problem } = await (async () => calls[name](input))().catch((error) => error)
  expect(problem.code).toBe(code)
  expect(JSON.stringify(problem)).not.toContain('hunter2')
  expect(await calls.getSettings()).toEqual(before)
})

test.each([
  ['holds a source that names none', undefined, {}, false],
  ['gives way to the source’s own', undefined, { delay: 0 }, true],
  ['gives way to --delay', 0, {}, true],
])('a stored gap of an hour %s', async (_name, leastGapMs, request, isAskedAgain) => {
  const [{ calls, get }, site] = await Promise.all([desk({ leastGapMs }), serve(reply(200))])
  await calls.setDelay({ delay: '1h' })
  await get(`${site.origin}/1`, request)
  const second = get(`${site.origin}/2`, request)
  // Four times the built-in gap.
  await (isAskedAgain ? second : new Promise((resolve) => setTimeout(resolve, 1000)))
  expect(site.requests).toEqual(isAskedAgain ? ['/1', '/2'] : ['/1'])
})

test('a retention that would purge is refused until that is agreed to', async () => {
  const site = await savedSource({ '/': listing('/a', '/b'), '/a': article('A'), '/b': article('B') }, following())
  const calls = settingsCalls({ engine: site.engine })
  await site.scan()
  site.engine.clock.ms += 40 * DAY_MS
  expect(await calls.setRetention({ days: 50, mayPurge: false })).toEqual({ purged: 0 })
  expect(await calls.countExpired({ days: 30 })).toBe(2)
  await expect(calls.setRetention({ days: 30, mayPurge: false })).rejects.toThrow('would purge 2 stored items')
  expect([(await calls.getSettings()).retentionDays, site.titles()]).toEqual([50, ['A', 'B']])
  expect(await calls.setRetention({ days: 30, mayPurge: true })).toEqual({ purged: 2 })
  expect(site.titles()).toEqual([])
})

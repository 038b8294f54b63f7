import { request } from 'node:http'
import { expect, onTestFinished, test, vi } from 'vitest'
import { fleet, holdNextStory } from '../main/scan/queue/fleet'
import { builtCommand } from '../support/cli'
import { serve } from '../support/serve'
import { faultsOfAccess } from './axe'
import { eventually, openWorkbench } from './harness'
import { showMonitor } from './monitor'

test('behind a proxy, the operator signs in with their own token, and feeds get the public address', async () => {
  const token = 'correct+horse/battery='
  vi.stubEnv('FEEDWRIGHT_TOKEN', token)
  onTestFinished(vi.unstubAllEnvs)
  const inner = await serve(() => {}, '127.0.0.3')
  await inner.close()
  // Like nginx's $host, it passes the name on without the port.
  const proxy = await serve((outer, response) => {
    const options = { method: outer.method, headers: { ...outer.headers, host: '127.0.0.2' } }
    const passed = request(inner.origin + outer.url, options, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    )
    outer.pipe(passed).on('error', () => response.destroy())
  }, '127.0.0.2')
  const cli = builtCommand()
  const { address } = await cli.serve(
    '--host',
    '127.0.0.3',
    '--port',
    new URL(inner.origin).port,
    '--url',
    proxy.origin,
  )
  expect(address).toBe(`${proxy.origin}/`)
  expect((await cli.run('serve')).stdout).toMatch(/#token=(?!correct)/)

  const { page, button, rendered, sources } = await openWorkbench(address)
  for (const typed of ['пароль', token]) {
    await page.getByLabel('Token', { exact: true }).fill(typed)
    await button('Sign in').click()
    if (typed === token) break
    await page.getByText('That is not its token.').waitFor()
    expect(await faultsOfAccess(page)).toEqual([])
  }
  await sources.getByRole('option').first().click()
  await eventually(() =>
    rendered
      .locator('img')
      .first()
      .evaluate((image) => image.naturalWidth),
  ).toBeGreaterThan(0)
  expect((await cli.run('feed', 'demo')).stdout).toContain(`${proxy.origin}/feeds/`)
})

test('the Monitor shows the workers and the depth of the queue', async () => {
  const it = await fleet()
  await it.addSite('north')
  const held = holdNextStory(it.hooks)
  const { address } = await it.cli.serve('--port', '0', '--queue', it.redis.url)
  expect((await fetch(new URL('/health', address))).status).toBe(503)
  const ui = await openWorkbench(address)
  await ui.page.getByText('Waiting for a worker').waitFor()
  await showMonitor(ui)
  const workers = ui.page.getByRole('region', { name: 'Workers' })
  await eventually(() => workers.innerText()).toMatch(/1 page queued\s+None is connected/)

  await it.worker('--name', 'attic', '--no-browser')
  await held
  await eventually(() => workers.innerText()).toMatch(/nothing queued\s+attic\s+1 in hand · \d+ read/)
  expect(await ui.page.getByText('Waiting for a worker').count()).toBe(0)
  expect(await faultsOfAccess(ui.page)).toEqual([])
})

import { expect, test } from 'vitest'
import { builtCommand } from '../../support/cli'
import { serveSite, sourceText } from '../../support/engine'
import { startMailServer, startWebhook } from '../../support/receivers'

const patiently = (read) => expect.poll(read, { timeout: 30_000 })

/** Two scanned boards, and a saved search that alerts by webhook and by e-mail. */
async function following() {
  const titles = { quay: ['Ferry fares'], town: ['Market hours'] }
  const boardOf = (id) => () => titles[id].map((title) => `<li><b>${title}</b></li>`).join('')
  const pages = { '/quay': boardOf('quay'), '/town': boardOf('town') }
  const [site, hook, smtp] = await Promise.all([serveSite(pages), startWebhook(), startMailServer()])
  const cli = builtCommand()
  const files = Object.keys(titles).map((id) =>
    cli.file(`${id}.yaml`, sourceText(site.origin, { path: [`/${id}`], structure: { items: 'li', title: 'b' } })),
  )
  await cli.run('add', ...files)
  const { port, from } = smtp.server
  const login = ['--port', String(port), '--security', 'none', '--user', 'desk', '--from', from]
  expect(await cli.runWith('pa55-word\n', 'alert', 'mail', '127.0.0.1', ...login)).toMatchObject({ code: 0 })
  const saved = await cli.run('alert', 'save', 'Ferries', 'ferry', '--webhook', hook.url, '--email', 'ann@gazette.test')
  await cli.run('scan')
  return { cli, hook, smtp, titles, pages, feedPath: new URL(saved.stdout).pathname }
}

test('a scan with no server delivers before it exits, and the next one what a dead receiver missed', async () => {
  const { cli, hook, smtp, titles } = await following()
  smtp.isDown = true
  titles.quay.push('Ferry strike')
  titles.town.push('Ferry museum')
  const scanned = await cli.run('scan')
  expect(scanned).toMatchObject({ code: 0, stderr: expect.stringContaining('an alert waits for ann@gazette.test') })
  expect(hook.taken).toMatchObject([{ subject: 'Ferries: 2 new items' }])

  smtp.isDown = false
  await cli.run('scan')
  expect([hook.taken.length, smtp.mails]).toMatchObject([1, [{ text: expect.stringContaining('Ferry strike') }]])
  expect(await cli.lines('feed', '--search', 'ferries')).toHaveLength(3)
  const listings = [await cli.lines('alert', 'deliveries'), await cli.lines('alert', 'list')]
  expect(listings).toMatchObject([[{ state: 'sent', tries: 2 }, { state: 'sent' }], [{ name: 'Ferries' }]])
  expect(JSON.stringify([scanned, listings])).not.toMatch(/s3cret|pa55/)
}, 120_000)

test('alerts outlast an outage of both receivers and a kill in the middle of a request', async () => {
  const { cli, hook, smtp, titles, feedPath } = await following()
  const first = await cli.serve('--port', '0')
  hook.answer = 'hang'
  smtp.isDown = true
  titles.quay.push('Ferry strike')
  const { origin, hash } = new URL(first.address)
  const headers = { authorization: `Bearer ${hash.slice('#token='.length)}` }
  await fetch(`${origin}/api/startScans`, { method: 'POST', headers, body: '{}' })
  await patiently(() => hook.tries.length).toBe(1)
  await first.kill()

  hook.answer = 503
  const second = await cli.serve('--port', '0')
  await patiently(() => hook.tries.length).toBeGreaterThan(1)
  hook.answer = 200
  smtp.isDown = false
  await patiently(() => [hook.taken.length, smtp.mails.length]).toEqual([1, 1])
  expect(new Set(hook.tries.map((each) => each.headers['idempotency-key']))).toEqual(new Set([hook.taken[0].key]))
  expect(smtp.mails[0].subject).toBe('Ferries: Ferry strike')

  const address = new URL(feedPath, second.address)
  const feed = await fetch(address)
  expect(await feed.text()).toMatch(/Feedwright: Ferries.*Ferry strike.*Ferry fares/s)
  expect((await fetch(address, { headers: { 'if-none-match': feed.headers.get('etag') } })).status).toBe(304)
  await cli.run('alert', 'remove', 'Ferries')
  expect((await fetch(address)).status).toBe(404)
}, 120_000)

test('sources that break in one scan make one message', async () => {
  const { cli, hook, pages } = await following()
  await cli.run('alert', 'breakage', '--webhook', hook.url)
  for (const path of Object.keys(pages)) delete pages[path]
  await cli.run('scan')
  expect(hook.taken).toMatchObject([
    {
      kind: 'breakage',
      subject: '2 sources are broken',
      sources: [{ id: 'quay', problem: { message: expect.stringContaining('404') } }, { id: 'town' }],
    },
  ])
  hook.answer = 410
  expect(await cli.run('alert', 'test', '--webhook', hook.url)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('410'),
  })
}, 120_000)

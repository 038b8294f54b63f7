import { request } from 'undici'
import { expect, test } from 'vitest'
import { builtCommand } from '../../support/cli'
import { article, listing, serveSite } from '../../support/engine'

const PAGES = { '/': listing('/n/1', '/n/2', '/n/3'), '/n/1': article('One'), '/n/2': article('Two') }

test('map prints groups, the tree or the library', async () => {
  const [{ origin }, cli] = [await serveSite(PAGES), builtCommand()]
  expect(await cli.run('map', origin)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^\d +\w+ +2 +2 +0\.00 +\/n\/\\d\+\$$/m),
    stderr: 'Pages: 3 read, 1 failed, 0 seen but not read.\n',
  })
  expect((await cli.run('map', origin, '--tree', '--pages', '2')).stdout).toMatch(
    /^└─ \/n\/3 +\(group \d, not read\)$/m,
  )
  expect(await cli.lines('map', origin)).toContainEqual(expect.objectContaining({ size: 2, mask: '/n/\\d+$' }))
  expect((await cli.run('map', origin, '--format', 'xml')).stdout).toContain('<mask>/n/\\d+$</mask>')
})

test('map tells a wrong call from a site that failed', async () => {
  const [{ origin }, cli] = [await serveSite(PAGES), builtCommand()]
  const calls = [[`${origin}/none`], ['mailto:desk@news.example'], [origin, '--pages', '0']]
  const results = await Promise.all(calls.map((call) => cli.run('map', ...call)))
  expect(results.map(({ code, stdout }) => [code, stdout])).toEqual([1, 2, 2].map((code) => [code, '']))
})

test('the API streams progress, then the map or why there is none', async () => {
  const site = await serveSite(PAGES)
  const { origin, hash } = new URL((await builtCommand().serve('--port', '0')).address)
  const headers = { authorization: `Bearer ${hash.slice('#token='.length)}` }
  async function events(input) {
    const { body } = await request(`${origin}/api/map`, { method: 'POST', headers, body: JSON.stringify(input) })
    return (await body.text()).match(/.+/g).map((line) => JSON.parse(line))
  }
  const all = await events({ url: site.origin })
  expect(all[0]).toMatchObject({ type: 'progress', stage: 'walking', done: 1, total: 4 })
  expect(all.at(-1)).toMatchObject({
    type: 'done',
    map: { start: `${site.origin}/` },
    libraryXml: expect.stringContaining('<templateLibrary'),
  })
  expect(await events({ url: `${site.origin}/none` })).toMatchObject([
    { type: 'failed', problem: { code: 'http-status' } },
  ])
  expect(await events({ url: site.origin, pages: 0 })).toMatchObject([{ problem: { code: 'wrong-call' } }])
})

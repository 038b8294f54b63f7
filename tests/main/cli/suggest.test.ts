import { expect, test } from 'vitest'
import { builtCommand } from '../../support/cli'
import { serveSite } from '../../support/engine'
import { pagesOf, STORIES, titlesOf } from '../learn/suggest/site'

test('suggest prints a file that browse runs, and browse takes the address itself', async () => {
  const [{ run, lines, file }, { origin }] = [builtCommand(), await serveSite(pagesOf())]
  const { code, stdout, stderr } = await run('suggest', origin)
  expect({ code, stderr }).toEqual({ code: 0, stderr: expect.stringContaining('Reading a sample') })
  expect(titlesOf(await lines('browse', file('quay.yaml', stdout)))).toEqual(titlesOf(STORIES.slice(0, 6)))
  expect(titlesOf(await lines('browse', origin))).toEqual(titlesOf(STORIES.slice(0, 6)))
})

test.each([
  ['suggest', '/gone', 1, /404/],
  ['browse', '/gone', 1, /404/],
  ['suggest', ':no-port', 2, /not a web address/],
])('%s of %s exits %i with the reason', async (command, path, code, reason) => {
  const { origin } = await serveSite({})
  expect(await builtCommand().run(command, origin + path)).toEqual({
    code,
    stdout: '',
    stderr: expect.stringMatching(reason),
  })
})

test('the API streams progress and then the suggestion', async () => {
  const [{ address }, site] = await Promise.all([builtCommand().serve('--port', '0'), serveSite(pagesOf())])
  const { origin, hash } = new URL(address)
  const response = await fetch(`${origin}/api/suggest`, {
    method: 'POST',
    headers: { authorization: `Bearer ${hash.replace('#token=', '')}` },
    body: JSON.stringify({ url: site.origin }),
  })
  const events = (await response.text())
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  expect(events[0]).toMatchObject({ type: 'progress', pagesRead: 0 })
  expect(events.at(-1)).toMatchObject({
    type: 'done',
    suggestion: { id: 'quay-post', list: { count: 6 }, problem: null },
  })
})

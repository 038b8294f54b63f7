import { readFileSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { parse } from 'yaml'
import { DEMO_MEMBER } from '../../../src/main/demo/neighbours/forum'
import { startDemoSite } from '../../../src/main/demo/site'
import { builtCommand } from '../../support/cli'

const resource = (path) => readFileSync(new URL(`../../../resources/${path}.yaml`, import.meta.url), 'utf8')
const POSTS = {
  forum: parse(resource('demo/forum')).flatMap(({ posts }) => posts),
  microblog: parse(resource('demo/microblog')),
  portal: parse(resource('demo/portal')).map(([time, office, , ...paragraphs]) => [
    time,
    office,
    paragraphs.join('\n\n'),
  ]),
}

test.each([
  ['forum', POSTS.forum],
  ['microblog', POSTS.microblog],
  ['portal', POSTS.portal],
  ['portal-rendered', POSTS.portal],
])('the example %s gives every item exactly once, scan after scan', { timeout: 180_000 }, async (id, posts) => {
  let nowMs = 0
  const site = await startDemoSite({ port: 0, now: () => nowMs })
  onTestFinished(() => site.close())
  const cli = builtCommand()
  await cli.run(
    'add',
    cli.file(`${id}.yaml`, resource(`examples/${id}`).replaceAll('http://127.0.0.1:7342', site.origin)),
  )
  if (id === 'forum') await cli.runWith(DEMO_MEMBER.password, 'secret', 'set', id, 'PASSWORD')

  let ids = []
  for (const day of ['2025-10-27', '2025-11-05', '2025-11-06']) {
    nowMs = Date.parse(day)
    expect(await cli.lines('scan')).toMatchObject([{ state: 'ok', problems: [] }])
    const items = await cli.lines('feed', id)
    const posted = posts.filter(([time]) => Date.parse(time) <= nowMs).map(([time, , text]) => [Date.parse(time), text])
    expect(items.map(({ published, text }) => [Date.parse(published), text]).sort()).toEqual(posted.sort())
    expect(items.filter(({ updated }) => updated)).toEqual([])
    expect(items.map((item) => item.id)).toEqual(expect.arrayContaining(ids))
    ids = items.map((item) => item.id)
  }
})

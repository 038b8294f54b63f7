import { expect, test } from 'vitest'
import { builtCommand } from '../../support/cli'
import { article, following, listing, reply, serveSite, sourceText } from '../../support/engine'

test('status puts the worst first and sums up; it and scan name the page that failed', async () => {
  const { run, file } = builtCommand()
  const { origin } = await serveSite({
    '/': listing('/a', '/b', '/c', '/dead'),
    '/a': article('A'),
    '/b': article('B'),
    '/c': article('C'),
    '/down': reply(500),
  })
  await run(
    'add',
    file('a.json', sourceText(origin, following())),
    file('b.json', sourceText(origin, { path: ['/down'] })),
  )
  const deadLink = `${origin}/dead: The site answered HTTP 404`
  expect((await run('scan')).stderr).toContain(`a: ${deadLink}`)
  const { stdout, stderr } = await run('status')
  expect(stdout.trim().split('\n').slice(1)).toEqual([
    expect.stringMatching(/^b +broken/),
    expect.stringContaining('- The site answered HTTP 500'),
    expect.stringMatching(/^a +ok/),
    expect.stringContaining(`- ${deadLink}`),
  ])
  expect(stderr).toBe('2 sources: 1 broken, 1 ok.\n')
})

import { expect, test } from 'vitest'
import { builtCommand } from '../../support/cli'

test('the whole schedule is paused and resumed with --all, and status tells', async () => {
  const { run } = builtCommand()
  await run('pause', '--all')
  expect((await run('status')).stderr).toContain('The schedule is paused')
  await run('resume', '--all')
  expect((await run('status')).stderr).not.toContain('paused')
})

test.each([[[]], [['gazette', '--all']]])('pause with %j is a wrong call', async (args) => {
  expect(await builtCommand().run('pause', ...args)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--all'),
  })
})

import { expect, test } from 'vitest'
import { builtCommand } from '../../support/cli'
import { following, sourceText } from '../../support/engine'
import { startClub, TITLES } from '../scan/login/club'

test('cookies from stdin log a source in until they are cleared, and are never printed', {
  timeout: 120_000,
}, async () => {
  const [club, { run, runWith, file, lines }] = [await startClub(), builtCommand()]
  club.sessions.add('hush')
  await run('add', file('club.yaml', sourceText(club.origin, following(), { login: { loggedIn: 'a.leave' } })))
  expect(await runWith('hush', 'cookies', 'set', 'club')).toMatchObject({
    code: 2,
    stderr: expect.not.stringContaining('hush'),
  })

  const jar = '\ufeff#HttpOnly_127.0.0.1\tFALSE\t/\tFALSE\t0\tsid\thush\r\n.bank.example\tTRUE\t/\tTRUE\t0\tsid\tx\r\n'
  const { stdout } = await runWith(Buffer.from(jar, 'utf16le'), 'cookies', 'set', 'club')
  expect(stdout).toBe('club: kept 1 cookie, and left out 1 expired or of other sites\n')
  expect(await run('scan')).toMatchObject({ code: 0 })
  expect(await lines('feed', 'club')).toHaveLength(TITLES.length)

  await run('cookies', 'clear', 'club')
  expect(await run('scan')).toMatchObject({ code: 1, stderr: expect.stringContaining('feedwright cookies set club') })
})

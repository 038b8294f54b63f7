import { expect, onTestFinished, test } from 'vitest'
import { LIMITS } from '../../../src/shared/limits'
import { ProblemError } from '../../../src/shared/problem'
import { startMailServer, startWebhook } from '../../support/receivers'
import { testWeb } from './support'
import { CERTIFICATE } from './tls'

const { signal } = new AbortController()
const MAIL = { key: 'k1', dateMs: 0, to: 'ann@gazette.test', subject: 'Паром', text: 'Text', html: '<p>Text</p>' }
const post = (web, url) => web.post({ url, headers: { 'idempotency-key': 'k1' }, json: { text: 'Hello' } }, signal)
const problemOf = (sent) => sent.catch((error) => error.problem)

async function mailing(serverOptions, account, webOptions = { extraCa: [CERTIFICATE] }) {
  const smtp = await startMailServer(serverOptions)
  const login = { ...smtp.server, host: 'wiki.test', user: 'desk', password: 'pa55-word', ...account }
  return { ...smtp, problem: await problemOf(testWeb(webOptions).web.mail(login, MAIL, signal)) }
}

test('a webhook gets JSON, its key and the login of its address', async () => {
  const hook = await startWebhook()
  await post(testWeb().web, hook.url.replace('//', '//ann:p%40ss@'))
  const headers = {
    'content-type': 'application/json',
    'idempotency-key': 'k1',
    authorization: `Basic ${btoa('ann:p@ss')}`,
  }
  expect(hook.tries).toMatchObject([{ path: '/hooks/s3cret-path', body: { text: 'Hello' }, headers }])
})

test.each([
  [307, /Redirects are not followed/],
  [404, /may have been revoked/],
  [503, /HTTP 503/],
  ['drop', /closed the connection/],
])('a webhook that answers %s fails after one request, and its path is not told', async (answer, words) => {
  const hook = Object.assign(await startWebhook(), { answer })
  const told = JSON.stringify(await problemOf(post(testWeb().web, hook.url)))
  expect(told).toMatch(words)
  expect([told.includes('s3cret'), hook.tries.length]).toEqual([false, 1])
})

test('a receiver that never answers is given up on', async () => {
  const { deliveryMs } = LIMITS
  Object.assign(LIMITS, { deliveryMs: 200 })
  onTestFinished(() => void Object.assign(LIMITS, { deliveryMs }))
  const hook = Object.assign(await startWebhook(), { answer: 'hang' })
  expect(await problemOf(post(testWeb().web, hook.url))).toMatchObject({ code: 'timed-out' })
  expect((await mailing({ onConnect() {} }, {})).problem).toMatchObject({ code: 'timed-out' })
})

test('with FEEDWRIGHT_LOOPBACK_ONLY, a receiver under another name is not reached', async () => {
  const options = { env: { FEEDWRIGHT_LOOPBACK_ONLY: '1' } }
  const hook = await startWebhook()
  const problems = [
    await problemOf(post(testWeb(options).web, hook.url.replace('127.0.0.1', 'wiki.test'))),
    (await mailing({}, {}, options)).problem,
  ]
  expect(problems).toMatchObject(Array(2).fill({ message: expect.stringContaining('FEEDWRIGHT_LOOPBACK_ONLY') }))
  expect(hook.tries).toEqual([])
})

test('both kinds of receiver are looked up through the guard, and its refusal stands', async () => {
  const refusal = { code: 'private-address', message: 'Refused.', fix: '' }
  const options = { resolve: () => Promise.reject(new ProblemError(refusal)) }
  const hook = await startWebhook()
  expect(await problemOf(post(testWeb(options).web, hook.url.replace('127.0.0.1', 'wiki.test')))).toEqual(refusal)
  expect((await mailing({}, {}, options)).problem).toEqual(refusal)
})

test.each([
  ['tls', { secure: true }],
  ['starttls', {}],
])('mail goes by %s to a trusted server, which alone gets the password', async (security, options) => {
  const sent = await mailing(options, { security })
  expect(sent).toMatchObject({
    problem: undefined,
    logins: [{ password: 'pa55-word', isSecure: true }],
    mails: [{ subject: 'Паром', html: expect.stringContaining('<p>Text</p>'), recipients: ['ann@gazette.test'] }],
  })
  for (const refused of [
    await mailing(options, { security }, {}),
    await mailing(options, { security, host: 'other.test' }),
  ])
    expect(refused).toMatchObject({ problem: { code: 'certificate' }, logins: [], mails: [] })
})

test.each([
  ['has no STARTTLS', { disabledCommands: ['STARTTLS'] }, { security: 'starttls' }, 'mail-failed'],
  ['does not speak TLS', {}, { security: 'tls' }, 'mail-failed'],
  ['refuses the login, and repeats it', { password: 'other' }, {}, 'mail-login'],
  ['refuses the recipient', { onRcptTo: (_to, _session, done) => done(new Error('No such box')) }, {}, 'mail-refused'],
])('a mail server that %s gets no mail, and the problem holds no password', async (_, options, account, code) => {
  const { problem, mails } = await mailing(options, account)
  expect([problem.code, mails, JSON.stringify(problem).includes('pa55')]).toEqual([code, [], false])
})

import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { json } from 'node:stream/consumers'
import { simpleParser } from 'mailparser'
import { SMTPServer } from 'smtp-server'
import { onTestFinished } from 'vitest'
import { CERTIFICATE, CERTIFICATE_FILE } from '../main/web/tls'
import { serve } from './serve'

/** `answer` is a status, `drop` or `hang`, or a function of the body that gives one. `taken` are those that got a 200. */
export async function startWebhook() {
  const hook = { answer: 200, tries: [], taken: [], url: '' }
  const { origin } = await serve(async (request, response) => {
    const body = await json(request)
    const answer = typeof hook.answer === 'function' ? await hook.answer(body) : hook.answer
    hook.tries.push({ body, headers: request.headers, path: request.url })
    if (answer === 200) hook.taken.push(body)
    if (answer === 'drop') request.socket.destroy()
    else if (answer !== 'hang') response.writeHead(answer, { location: '/elsewhere' }).end()
  })
  hook.url = `${origin}/hooks/s3cret-path`
  return hook
}

/** A real SMTP server, whose one user is `desk`. While `isDown`, it turns every connection away. */
export async function startMailServer({ password = 'pa55-word', ...options } = {}) {
  const post = { isDown: false, mails: [], logins: [], server: {} }
  const smtp = new SMTPServer({
    cert: CERTIFICATE,
    key: readFileSync(CERTIFICATE_FILE.replace(/crt$/, 'key')),
    authOptional: true,
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 100,
    onConnect: (_, done) => done(post.isDown ? Object.assign(new Error('Back soon'), { responseCode: 421 }) : null),
    onAuth(login, session, done) {
      post.logins.push({ password: login.password, isSecure: session.secure })
      if (login.username === 'desk' && login.password === password) done(null, { user: 'desk' })
      else done(new Error(`${login.password} is wrong`))
    },
    async onData(stream, session, done) {
      post.mails.push({ ...(await simpleParser(stream)), recipients: session.envelope.rcptTo.map((to) => to.address) })
      done()
    },
    ...options,
  })
  // A client that refuses the certificate, or is killed, is an error here.
  smtp.on('error', () => {})
  await once(smtp.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => new Promise((resolve) => smtp.close(resolve)))
  const { port } = smtp.server.address()
  post.server = { host: '127.0.0.1', port, security: 'none', user: null, from: 'feedwright@gazette.test' }
  return post
}

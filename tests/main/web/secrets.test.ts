import fc from 'fast-check'
import { expect, test } from 'vitest'
import { expandSecretsInAddress, Scrubber } from '../../../src/main/web/secrets'
import { inertAddress } from '../../../src/shared/source/secrets'
import { serve } from '../../support/serve'
import { codeOf, downloadOf, failureOf, hostsOf, html, redirect, reply, servePages, testWeb, textOf } from './support'

const KEY = 's3cr/et &é'
const ENCODED = encodeURIComponent(KEY)
const LONG = Array.from({ length: 2000 }, (_, n) => `c${n}=a/b`).join('; ')
const OWN = { secrets: { KEY }, expandsSecrets: true }

test.each([
  ['/?k=${KEY}', `/?k=${ENCODED}`],
  ['/${KEY}/a', `/${ENCODED}/a`],
  ['/?k=%24%7BKEY%7D', `/?k=${ENCODED}`],
])("%s expands in the source's own address, and does not come back", async (path, requested) => {
  const { origin, requests } = await serve((request, response) => response.end(request.url))
  const page = await testWeb().get(origin + path, OWN)
  expect(requests).toEqual([requested])
  expect(decodeURIComponent(downloadOf(page).url)).toBe(origin + decodeURIComponent(path))
  expect(textOf(page)).toBe(decodeURIComponent(path))
})

test('a placeholder in a path comes back as it was written', async () => {
  const { origin } = await serve(html(''))
  expect(downloadOf(await testWeb().get(`${origin}/\${KEY}/a`, OWN)).url).toBe(`${origin}/\${KEY}/a`)
})

test.each([
  ['a link', '/b?k=${KEY}', { expandsSecrets: false }],
  ['a redirect', '/a', {}],
  ['another origin', '/b?k=${KEY}', { startOrigins: [] }],
])('nothing expands in %s', async (_name, path, asking) => {
  const { origin, requests } = await servePages({ '/a': redirect('/b?k=${KEY}'), '/b': html('') })
  await testWeb().get(origin + path, { ...OWN, ...asking })
  expect(requests.at(-1)).toBe('/b?k=${KEY}')
})

test('nothing expands in a host', async () => {
  expect(codeOf(await testWeb().get('http://${KEY}.invalid/', OWN))).toBe('not-a-web-address')
})

test.each([KEY, 'abc'])('a redirect carries "%s" along within its origin, but not out of it', async (value) => {
  const keepingQuery = (target) => (request, response) => redirect(target + request.url.slice(2))(request, response)
  const other = await serve(html(''))
  const home = await servePages({ '/a': keepingQuery('/b'), '/b': keepingQuery(`${other.origin}/c`) })
  const asking = { ...OWN, secrets: { KEY: value }, privateHosts: hostsOf(home, other) }
  const page = await testWeb().get(`${home.origin}/a?k=\${KEY}`, asking)
  expect([home.requests[1], other.requests]).toEqual([`/b?k=${encodeURIComponent(value)}`, ['/c?k=${KEY}']])
  expect(downloadOf(page).url).toBe(`${other.origin}/c?k=\${KEY}`)
})

test.each([
  ['a header', '/', { headers: { Authorization: 'Bearer ${TOKEN}' } }],
  ['the address', '/?k=${TOKEN}', {}],
  ['the proxy', '/', { proxy: '${TOKEN}' }],
])('a secret missing from %s makes no request', async (_name, path, asking) => {
  const { origin, requests } = await serve(html(''))
  expect(failureOf(await testWeb().get(origin + path, { ...OWN, ...asking, obeysRobots: true }))).toMatchObject({
    code: 'secret-missing',
    fix: expect.stringContaining('feedwright secret set ID TOKEN'),
    url: origin + path,
  })
  expect(requests).toEqual([])
})

test.each([
  ['an error page', reply(403, {}, `Bad key ${KEY}`)],
  ['a redirect loop', redirect(`/?again=${ENCODED}`)],
  ['a redirect to an app', redirect(`app://open?k=${ENCODED}`)],
])('%s gives no secret away', async (_name, handler) => {
  const { origin } = await serve(handler)
  const failed = await testWeb().get(`${origin}/?k=\${KEY}`, OWN)
  expect(JSON.stringify(failureOf(failed)) + Buffer.from(failed.download?.body ?? '')).not.toContain('s3cr')
})

test.each([
  ['HTML', { KEY }, 's3cr&#x2F;et &amp;&#233;', '${KEY}'],
  ['JSON', { KEY }, 's3cr\\/et \\u0026\\u00e9', '${KEY}'],
  ['a form', { KEY }, 's3cr%2fet+%26%c3%a9', '${KEY}'],
  ['one secret inside another', { A: 'abcdef', B: 'abcdefgh' }, 'abcdefgh abcdef', '${B} ${A}'],
  ["a secret that spells another's name", { API_TOKEN: 'abcdefghijk', B: 'API_TOKEN' }, 'abcdefghijk', '${API_TOKEN}'],
  ['a long one', { KEY: LONG }, `(${LONG})`, '(${KEY})'],
  ['two that begin alike', { A: `${LONG}aa`, B: `${LONG}b` }, encodeURIComponent(`${LONG}b`), '${B}'],
  ['nothing short', { PIN: '12', EMPTY: '' }, 'page=12', 'page=12'],
])('scrubbing %s', (_name, secrets, text, expected) => expect(new Scrubber(secrets).text(text)).toBe(expected))

test('any secret is scrubbed from a body, and the other bytes are left alone', () => {
  const around = (text) => Buffer.concat([Buffer.from([0xff, 0xcd]), Buffer.from(text), Buffer.from([0xfe])])
  const value = fc.string({ unit: 'grapheme', minLength: 6, maxLength: 60, size: 'max' })
  const spelling = fc.constantFrom(String, encodeURIComponent, encodeURI)
  fc.assert(
    fc.property(value, spelling, (secret, spell) => {
      expect(new Scrubber({ KEY: secret }).body(around(spell(secret)))).toEqual(around('${KEY}'))
    }),
    { seed: 1, numRuns: 40 },
  )
})

test.each(['/?k=${KEY}', '/$%7BKEY%7D/', '/?k=%24%7bKEY%7d'])(
  'a site’s address %s names no secret once it is inert',
  (path) => {
    const inert = new URL(inertAddress(`https://a.example${path}`)).href
    expect(expandSecretsInAddress(inert, { KEY: 'hunter22' })).toBe(inert)
    expect(decodeURIComponent(inert)).toBe(decodeURIComponent(`https://a.example${path}`))
  },
)

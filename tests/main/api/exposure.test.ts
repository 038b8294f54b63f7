import { expect, test } from 'vitest'
import { readExposure } from '../../../src/main/api/exposure'

const TOKEN = 'correct+horse/battery='

test.each([
  ['127.0.0.1', undefined, undefined, {}],
  ['LOCALHOST', undefined, '', {}],
  ['::1', 'http://localhost:8080', undefined, { publicOrigin: 'http://localhost:8080' }],
  ['0.0.0.0', undefined, `${TOKEN}\r\n`, { token: TOKEN }],
  ['127.0.0.1', 'HTTPS://Feeds.Example:443/', TOKEN, { token: TOKEN, publicOrigin: 'https://feeds.example' }],
])('--host %s with --url %s and the token %j is allowed', (host, url, token, expected) => {
  expect(readExposure(host, url, token)).toEqual({ host, ...expected })
})

test.each([
  ['0.0.0.0', undefined, undefined, 'no-token'],
  ['::', undefined, ' ', 'no-token'],
  ['', undefined, undefined, 'no-token'],
  ['0', undefined, undefined, 'no-token'],
  ['192.0.2.1', undefined, undefined, 'no-token'],
  ['feeds.example', undefined, undefined, 'no-token'],
  ['127.0.0.1', 'https://feeds.example', undefined, 'no-token'],
  ['0.0.0.0', undefined, 'secret', 'weak-token'],
  ['0.0.0.0', undefined, 'длинный-русский-пароль', 'weak-token'],
  ['127.0.0.1', 'feeds.example', TOKEN, 'wrong-url'],
  ['127.0.0.1', 'https://example.org/feeds/', TOKEN, 'wrong-url'],
])('--host %j with --url %s and the token %j is refused as %s', (host, url, token, code) => {
  expect(() => readExposure(host, url, token)).toThrow(
    expect.objectContaining({ problem: expect.objectContaining({ code }) }),
  )
})

import { expect, test } from 'vitest'
import { builtCommand } from '../../../support/cli'
import { serve } from '../../../support/serve'
import { LISTS, TITLES } from './pages'

const LIST = LISTS['plain links']
const storiesAt = (origin) =>
  TITLES.map((title, at) => ({ link: `${origin}/news/story-${at}`, title, text: null, fields: {} }))

test.each([
  ['--url', LIST, ['--url', 'https://gazette.example/']],
  ['its canonical link', `<link rel="canonical" href="https://gazette.example/">${LIST}`, []],
  ['--encoding', Buffer.from(LIST, 'utf16le'), ['--url', 'https://gazette.example/', '--encoding', 'utf-16le']],
])('records reads a saved page by %s', async (_name, content, options) => {
  const { file, lines } = builtCommand()
  expect(await lines('records', file('list.html', content), ...options)).toEqual(storiesAt('https://gazette.example'))
})

test('records reads an address, and names the status of one that fails', async () => {
  const { origin } = await serve(({ url }, response) =>
    response.writeHead(url === '/list' ? 200 : 404, { 'content-type': 'text/html' }).end(LIST),
  )
  const { lines, run } = builtCommand()
  expect(await lines('records', `${origin}/list`)).toEqual(storiesAt(origin))
  expect(await run('records', `${origin}/gone`)).toMatchObject({ code: 1, stderr: expect.stringContaining('404') })
})

test.each([
  ['a page with no list', ['story.html', '--url', 'https://gazette.example/'], 0, 'No list of records'],
  ['a page with no address', ['story.html'], 0, 'Give it with --url'],
  ['a missing file', ['gone.html'], 2, 'There is no file'],
  ['a wrong --url', ['story.html', '--url', 'gazette'], 2, 'not a web address'],
  ['a wrong --encoding', ['story.html', '--encoding', 'morse'], 2, 'There is no encoding'],
])('records explains %s', async (_name, args, code, message) => {
  const { file, run } = builtCommand()
  file('story.html', '<h1>One story</h1><p>It stands alone.</p>')
  expect(await run('records', ...args)).toEqual({ code, stdout: '', stderr: expect.stringContaining(message) })
})

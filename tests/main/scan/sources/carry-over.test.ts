import { expect, test } from 'vitest'
import { article, following, listing, savedSource, TEXTS } from '../../../support/engine'

const notices = (start) => ({ path: [start], structure: { items: 'li', title: 'b' } })
const notice = (text) => `<li><b>Road closed</b> ${text}</li>`

test('configurators keep their pages and their items when another is put in front', async () => {
  const pages = {
    '/': listing('/n/1', '/n/2'),
    '/n/1': article('One'),
    '/board': notice('Until May.'),
    '/jobs': '<li><b>Nurse</b></li>',
  }
  const site = await savedSource(pages, [following(), notices('/board')])
  await site.scan()
  await site.save([notices('/jobs'), following(), notices('/board')])
  await site.scan({ '/': listing('/n/1'), '/n/2': article('Two'), '/board': notice('Until June.') })
  expect([site.titles(), site.timesAsked('/n/1')]).toEqual([['Nurse', 'One', 'Road closed', 'Two'], 1])
  expect(site.items().map(({ text }) => text)).toContain('Until June.')
})

test('messages keep their ids when the start address is replaced', async () => {
  const site = await savedSource({ '/': notice('Until May.'), '/board': notice('Until May.') }, notices('/'))
  await site.scan()
  await site.save(notices('/board'))
  expect(await site.scan()).toMatchObject({ state: 'ok', added: 0 })
})

test.each([
  ['articles', following()],
  ['messages', { path: ['/'], structure: { items: 'li', title: 'a' } }],
])('%s are known by their addresses less a parameter that is newly ignored', async (_, configurator) => {
  const site = await savedSource({ '/': listing('/n/1?ref=a'), '/n/1': article('One', TEXTS.ferry) }, configurator)
  await site.scan()
  await site.save(configurator, { ignoreParams: ['ref'] })
  const changes = { '/': listing(['/n/1?ref=b', 'One']), '/n/1': article('One', `${TEXTS.ferry} More.`) }
  expect(await site.scan(changes, { refresh: true })).toMatchObject({ state: 'ok', added: 0 })
})

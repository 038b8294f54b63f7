import { expect, test } from 'vitest'
import { ARTICLES, FERRY_RETOLD, told } from '../../support/articles'
import { builtCommand } from '../../support/cli'
import { article, following, listing, serveSite, sourceText } from '../../support/engine'

test('the built detector tells a language that the page does not declare', async () => {
  const { run, file } = builtCommand()
  const page = article('Lautta', 'Saaren lautta kulkee jälleen maanantaina, kun korjaukset on saatu valmiiksi.')
  expect(JSON.parse((await run('extract', file('page.html', page))).stdout).language).toBe('fi')
})

test('the built command finds a copy and a story, analyses anew, and serves the same topics', async () => {
  const { run, lines, file, serve } = builtCommand()
  expect(await run('topics')).toMatchObject({ code: 0, stdout: '', stderr: expect.stringContaining('no story') })
  for (const [at, { title, text }] of [told(ARTICLES.ferry), told(ARTICLES.ferry), FERRY_RETOLD[0]].entries()) {
    const { origin } = await serveSite({ '/': listing('/1'), '/1': article(title, text) })
    await run('add', file(`paper-${at}.json`, sourceText(origin, following())))
    await run('scan', `paper-${at}`)
  }
  expect(await run('analyze', '--all')).toMatchObject({ code: 0, stdout: 'Analysed 3 items.\n' })

  const merged = await lines('feed')
  expect(merged).toMatchObject([
    { source: 'paper-2', language: 'en' },
    { source: 'paper-0', copyOf: null },
  ])
  expect(await lines('feed', 'paper-1')).toMatchObject([{ copyOf: merged[1].id }])
  const [{ kind, ...story }] = await lines('topics')
  expect([kind, story.sources.length]).toEqual(['story', 3])
  expect((await run('topics', '--hours', '1')).stdout).toMatch(/^SOURCES {2}ITEMS {2}STORY\n3 +3 +\w/)
  expect((await run('topics', '--hours', '0')).code).toBe(2)

  await run('pause', '--all')
  const { origin, hash } = new URL((await serve('--port', '0')).address)
  const call = async (name, input = {}) => {
    const headers = { authorization: `Bearer ${hash.slice('#token='.length)}` }
    return (await fetch(`${origin}/api/${name}`, { method: 'POST', headers, body: JSON.stringify(input) })).json()
  }
  expect(await call('getTopics', { hours: 24 })).toEqual({ stories: [story], terms: [] })
  expect(await call('getTopics', { hours: -1 })).toMatchObject({ problem: { code: 'wrong-call' } })
  expect(await call('redoAnalysis')).toBeNull()
  await expect.poll(() => call('getAnalysis'), { timeout: 40_000 }).toEqual({ waiting: 0 })
})

import { expect, test } from 'vitest'
import { builtCommand } from '../../../support/cli'
import { article, following, listing, serveSite, sourceText } from '../../../support/engine'

test('a gap is closed after the process was killed halfway through it', async () => {
  const command = builtCommand()
  let [newest, onFourthPage] = [100, () => {}]
  function page({ url }) {
    const at = Number(url.split('?')[1] ?? 0)
    if (at === 3) onFourthPage()
    return `${listing(...[0, 1, 2].map((n) => `/n?${newest - at * 3 - n}`))}<a rel="next" href="/?${at + 1}">Older</a>`
  }
  const { origin } = await serveSite({ '/': page, '/n': ({ url }) => article(`Story ${url.slice(3)}`) })
  await command.run(
    'add',
    command.file('site.yaml', sourceText(origin, following({}, { next: '[rel=next]', pages: 1 }))),
  )
  await command.run('scan')

  newest = 120
  const scan = command.start('scan')
  onFourthPage = scan.kill
  expect(await scan.exited).toBe(null)
  newest = 124
  await command.run('scan')
  const numbers = (await command.lines('feed', 'site')).map(({ title }) => Number(title.slice(6)))
  expect(numbers.sort((a, b) => a - b)).toEqual(Array.from({ length: 27 }, (_, n) => 98 + n))
})

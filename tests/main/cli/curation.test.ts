import { expect, test } from 'vitest'
import { builtCommand } from '../../support/cli'
import { serveSite, sourceText, TEXTS } from '../../support/engine'

test('filters, hiding, rubrics and columns need no window', async () => {
  const post = (name, sum) => `<article><h2>${name}</h2><i>${sum}</i><p>${TEXTS[name]}</p></article>`
  const site = await serveSite({ '/a': post('ferry', '$5') + post('bridge', '$7'), '/b': post('market', '$9') })
  const { run, lines, file } = builtCommand()
  const files = Object.entries({ a: 'price', b: 'cost' }).map(([id, field]) => {
    const structure = { items: 'article', title: 'h2', content: 'p', fields: { [field]: 'i' } }
    return file(`${id}.yaml`, sourceText(site.origin, { path: [`/${id}`], structure }))
  })
  await run('add', ...files)
  await run('scan')
  const { id } = (await lines('feed', 'b'))[0]

  expect((await run('filter', 'add', '--source', 'a', 'tolls')).stdout).toBe(
    'Filter 1 keeps 1 stored item out of feeds.\n',
  )
  expect(await run('filter', 'add', '--regex', '(a')).toMatchObject({ code: 2 })
  expect((await run('rubric', 'set', 'Town', '--query', 'ferry', '--example', id)).stdout).toBe('Town: 2 items\n')
  expect((await run('column', 'list')).stdout).toMatch(/^price: proposed.*\n {2}a:price +\$5\n {2}b:cost +\$9\n$/)
  expect(await run('column', 'set', 'sum', 'a:prize')).toMatchObject({ code: 2 })
  await run('column', 'set', 'price')
  expect((await lines('feed')).map(({ rubrics, fields }) => `${rubrics} ${fields.price}`).sort()).toEqual([
    'Town $5',
    'Town $9',
  ])

  await run('hide', id)
  await run('filter', 'remove', '1')
  expect((await lines('feed')).map(({ title }) => title).sort()).toEqual(['bridge', 'ferry'])
})

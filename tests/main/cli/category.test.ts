import { expect, test } from 'vitest'
import { builtCommand } from '../../support/cli'
import { serve } from '../../support/serve'
import { examplesOf, marksOf, scoreOf } from '../../support/shops/experiment.js'
import { openShop } from '../../support/shops/index.js'

test.each([
  ['werkbank', 1],
  ['samovar', 0.9],
])('one marked page of %s gives its category as CSV, with numbers as numbers', async (id, leastFieldShare) => {
  const [shop, { run, file }] = [openShop(id), builtCommand()]
  const { origin } = await serve(shop.handle)
  const [example] = examplesOf(shop, 1)
  const learned = await run('learn', origin + example.path, ...marksOf(example), '--start', origin)
  await run('add', file('shop.yaml', learned.stdout))
  await run('scan', 'shop')
  const { stdout } = await run('feed', 'shop', '--format', 'csv')
  const { wanted, found, right, cells, rightCells } = scoreOf(shop, example, stdout)
  expect({ found, right }).toEqual({ found: wanted, right: wanted })
  expect(rightCells / cells).toBeGreaterThanOrEqual(leastFieldShare)
})

import { expect, test } from 'vitest'
import { builtCommand } from '../../support/cli'
import { serve } from '../../support/serve'
import { examplesOf, marksOf, scoreOf } from '../../support/shops/experiment.js'
import { openShop } from '../../support/shops/index.js'

test.each(['werkbank', 'samovar'])(
  'one marked page of %s gives its category as CSV, with numbers as numbers',
  async (id) => {
    const [shop, { run, file }] = [openShop(id), builtCommand()]
    const { origin } = await serve(shop.handle)
    const [example] = examplesOf(shop, 1)
    const learned = await run('learn', origin + example.path, ...marksOf(example), '--start', origin)
    await run('add', file('shop.yaml', learned.stdout))
    await run('scan', 'shop')
    const { stdout } = await run('feed', 'shop', '--format', 'csv')
    expect(scoreOf(shop, example, stdout).faults).toEqual([])
  },
)

import { expect, test } from 'vitest'
import { sourceOrThrow } from '../../../src/shared/source/read'
import { builtCommand } from '../../support/cli'
import { serve } from '../../support/serve'
import { openShop } from '../../support/shops/index.js'

test('writes the category’s path into a draft, with its request settings, or says why not', async () => {
  const shop = openShop('chandlery')
  const site = await serve((request, response) =>
    request.headers['x-key'] === 'trade' ? shop.handle(request, response) : response.writeHead(404).end(),
  )
  const { origin, hash } = new URL((await builtCommand().serve('--port', '0')).address)
  const [product] = shop.products
  const text = `# Mine\nrequest: { headers: { X-Key: trade } }\nconfigurators:\n  - path: ['${site.origin}${product.path}']\n    structure: { title: h1 }\n`
  async function events(more = {}) {
    const reply = await fetch(`${origin}/api/category`, {
      method: 'POST',
      headers: { authorization: `Bearer ${hash.slice('#token='.length)}` },
      body: JSON.stringify({ id: 'shop', text, configurator: 0, url: site.origin + product.path, ...more }),
    })
    return (await reply.text())
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
  }

  const [first, ...rest] = await events()
  const done = rest.at(-1)
  expect(first.type).toBe('progress')
  expect(done).toMatchObject({
    type: 'done',
    category: { name: 'Ropes' },
    productCount: product.categories[0].own.length,
  })
  expect(done.text).toContain('# Mine')
  expect(sourceOrThrow(done.text).configurators).toMatchObject([
    { path: [site.origin + product.categories[0].path, { next: '.next' }], structure: { title: 'h1' } },
  ])
  expect((await events({ listing: `${site.origin}/delivery/` })).at(-1)).toMatchObject({
    type: 'failed',
    problem: { code: 'no-category' },
  })
})

import { expect, test } from 'vitest'
import { builtCommand } from '../../support/cli'
import { serve } from '../../support/serve'
import { framed, THINGS } from '../learn/fields/pages'

const product = (t, path = '') =>
  framed(
    `<nav class="breadcrumb"><a href="/">Home</a> › <a href="/house/">House</a> › ${t.name}</nav>
    <article class="product"><h1>${t.name}</h1><p class="price">£${t.price}</p>
    <dl>${t.at === 2 ? '' : `<dt>Maker</dt><dd>${t.maker}</dd>`}<dt>Code</dt><dd>${t.code}</dd></dl>
    <p class="one">${t.city}</p><p class="two">${t.at === 1 ? 'Oslo' : t.city}</p></article>`,
    `<title>${t.name}</title>${path && `<link rel="canonical" href="https://shop.example${path}">`}`,
  )

const reply = ({ maker, city }) => `<li class="reply"><b>${maker} junior</b><q>Greetings from ${city}.</q></li>`
const post = (t) => `<div class="post"><span class="who">${t.maker}</span><p class="said">I like the ${t.name}.</p>
  <ul>${THINGS.slice(t.at + 1, t.at + 3)
    .map(reply)
    .join('')}</ul></div>`
const thread = (from) =>
  framed(
    `<h1>Thread ${from}</h1>${THINGS.slice(from, from + 3)
      .map(post)
      .join('')}`,
  )

function savedShop() {
  const command = builtCommand()
  const pages = THINGS.map((thing) => command.file(`p${thing.at}.html`, product(thing, `/p/${thing.at}`)))
  const extract = (source, page) => command.lines('extract', page, '--source', command.file('learned.yaml', source))
  return { ...command, pages, extract }
}

test('learns from saved pages, and tells of misses and doubts', async () => {
  const { run, pages, extract } = savedShop()
  const fields = ['title=Brass lamp', 'price:number=49.90', 'maker=Holm', 'town=Leeds']
  const { stdout, stderr, code } = await run(
    'learn',
    pages[0],
    '--field',
    ...fields,
    '--check',
    pages[1],
    '--check',
    pages[2],
  )
  expect(code).toBe(0)
  expect(stdout).toContain('# maker: found in 1 of 2 other pages.')
  expect(stdout).toContain('https://shop.example/p/0')
  expect(stderr).toContain('There is none on p2.html')
  expect(stderr).toContain('town: Rules disagree on p1.html: is it “York” or “Oslo”?')
  expect(await extract(stdout, pages[7])).toMatchObject([
    { title: 'Glass jar 2 l', fields: { price: 2450.1, maker: 'Vik', town: 'Derby' } },
  ])
})

test('takes the values of a checked page as further examples', async () => {
  const { run, pages } = savedShop()
  const { stdout, stderr } = await run(
    'learn',
    pages[0],
    '--field',
    'town=Leeds',
    '--check',
    pages[3],
    '--check',
    pages[1],
    '--expect',
    'town=Oslo',
  )
  expect(stdout).toContain("town: '.two'")
  expect(stderr).toBe('')
})

test('learns nested records from dotted names', async () => {
  const { run, file, extract } = savedShop()
  const fields = [
    'posts.who=Holm',
    'posts.said=I like the Brass lamp.',
    'posts.replies.who=Vik junior',
    'posts.replies.said=Greetings from San Remo.',
  ]
  const { stdout } = await run('learn', file('a.html', thread(0)), '--field', ...fields)
  const [item] = await extract(stdout, file('b.html', thread(4)))
  expect(item.fields.posts).toHaveLength(3)
  expect(item.fields.posts[1]).toEqual({
    who: 'Bell',
    said: 'I like the Clay pot.',
    replies: [
      { who: 'Quay Ltd junior', said: 'Greetings from St. Ives.' },
      { who: 'Vik junior', said: 'Greetings from Derby.' },
    ],
  })
})

test('makes items of a page’s records', async () => {
  const { run, file, extract } = savedShop()
  const fields = ['author=Vik', 'content=I like the Wool rug - large.']
  const { stdout } = await run('learn', file('a.html', thread(0)), '--items', '--field', ...fields)
  const items = await extract(stdout, file('b.html', thread(4)))
  expect(items.map(({ author, text }) => [author, text])).toEqual(
    THINGS.slice(4, 7).map(({ maker, name }) => [maker, `I like the ${name}.`]),
  )
})

test('samples a site, and writes the path to the page’s category', async () => {
  const cards = THINGS.map((t) => `<li class="card"><a href="/p/${t.at}">${t.name}</a> <b>£${t.price}</b></li>`)
  const site = await serve((request, response) => {
    const thing = THINGS.find(({ at }) => request.url === `/p/${at}`)
    const listings = {
      '/': '<h1>Shop</h1><a href="/house/">House</a>',
      '/house/': `<h1>House</h1><ul>${cards.join('')}</ul>`,
    }
    const body = thing ? product(thing) : listings[request.url] && framed(listings[request.url])
    response.writeHead(body ? 200 : 404, { 'content-type': 'text/html' }).end(body)
  })
  const { run, lines, file } = builtCommand()
  const { stdout, code } = await run('learn', `${site.origin}/p/0`, '--field', 'code=A-1041', '--start', site.origin)
  expect(code).toBe(0)
  expect(stdout).toContain('# code: found in 8 of 8 other pages.')
  const items = await lines('browse', file('shop.yaml', stdout))
  expect(items.map(({ fields }) => fields.code).sort()).toEqual(THINGS.map((thing) => thing.code).sort())
})

test.each([
  ['no field', [], /--field/],
  ['a value that is not on the page', ['--field', 'title=Bras lamb'], /nearest text is “Brass lamp”/],
  ['a field with no value', ['--field', 'title'], /not NAME=VALUE/],
  ['an empty value', ['--field', 'price='], /single quotes/],
  ['an unknown type', ['--field', 'price:money=49.90'], /“money” is not a type/],
  ['a type on a core field', ['--field', 'title:number=49.90'], /core field/],
  ['a value that is not of its type', ['--field', 'size:number=Holm'], /cannot be read as a number/],
  ['a name for both a value and records', ['--field', 'a=Holm', 'a.b=Holm'], /both a value and records/],
  ['an expectation of no page', ['--field', 'a=Holm', '--expect', 'a=Vik'], /before any --check/],
  ['a page that is not there', ['--field', 'a=Holm', '--check', 'gone.html'], /no file gone.html/],
])('refuses %s', async (_name, args, message) => {
  const { run, pages } = savedShop()
  expect(await run('learn', pages[0], ...args)).toEqual({ code: 2, stdout: '', stderr: expect.stringMatching(message) })
})

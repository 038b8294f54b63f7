import fc from 'fast-check'
import { expect, test } from 'vitest'
import { isPresent } from '../../../../src/main/extract/presence'
import { controlOf } from '../../../../src/main/learn/recording/controls'
import { learnMark } from '../../../../src/main/learn/recording/mark'
import { selectorOfControl } from '../../../../src/main/learn/recording/selectors'
import { Page } from '../../../../src/main/page/page'
import { matcher } from '../../../../src/main/page/select'
import { selectorFault } from '../../../../src/shared/source/rule-checks'

const URL = 'https://forum.example/'
const pageOf = (html) => new Page(URL, html)
const bytesOf = (html) => ({ url: URL, body: Buffer.from(html), mediaType: 'text/html', charset: 'utf-8' })
const nodeIn = (html) => pageOf(html).tree.elements.findIndex(({ attribs }) => 'this' in attribs)
const controlIn = (html) => controlOf(pageOf(html), nodeIn(html))

test.each([
  ['a field by its name', '<input this id=":r1:" class="css-1x2y3z" name="user[login]">', 'input[name="user[login]"]'],
  ['a field whose name is a token', '<input this name="f8a3c91e" type="email"><input>', 'input[type=email]'],
  [
    'one radio button',
    '<input type=radio name=sort value=old><input this type=radio name=sort value=new>',
    'input[name=sort][value=new]',
  ],
  [
    'a button by its class',
    '<button class="btn">a</button><button this class="btn more is-active">b</button>',
    'button.more',
  ],
  ['a button by its job, not its looks', '<button this class="btn btn-primary load-more">', 'button.load-more'],
  [
    'the second of two forms',
    '<form id=search><button type=submit></button></form><form id=signin><button this type=submit></button></form>',
    '#signin button[type=submit]',
  ],
  ['a link that will lead elsewhere', '<a href="/">a</a><nav><a this href="?page=2">b</a></nav>', 'nav a'],
  [
    'a module’s class',
    '<button></button><button this class="Feed_more__x7Ka2"></button>',
    'button[class*=Feed_more__]',
  ],
  ['a nameless tab', '<ul class=tabs><li><b>a</b><li><b this>b</b></ul><b>c</b>', 'li:nth-of-type(2) > b'],
])('names %s', (_, html, selector) => {
  expect(controlIn(html).selector).toBe(selector)
})

test('every element gets a valid selector that matches it alone', () => {
  const attribute = fc.tuple(
    fc.constantFrom('class', 'id', 'name', 'title'),
    fc.constantFrom('more', 'a b', 'x1', '&quot;]', 'é', '\\'),
  )
  const tag = fc.tuple(
    fc.constantFrom('div', 'a', 'input', 'form', 'x-y', '/div'),
    fc.array(attribute, { maxLength: 2 }),
  )
  fc.assert(
    fc.property(fc.array(tag, { maxLength: 12 }), (tags) => {
      const page = pageOf(
        tags.map(([name, pairs]) => `<${name} ${pairs.map(([key, value]) => `${key}="${value}"`).join(' ')}>`).join(''),
      )
      for (const element of page.tree.elements) {
        const selector = selectorOfControl(page, element)
        expect(selectorFault(selector)).toBeNull()
        expect(page.tree.elements.filter(matcher(page, selector)).map(({ id }) => id)).toEqual([element.id])
      }
    }),
    { seed: 1 },
  )
})

test.each([
  ['<input this type=password>', true, 'PASSWORD'],
  ['<input this type=text autocomplete=current-password>', true, 'PASSWORD'],
  ['<input this name="user[e-mail]">', false, 'E_MAIL'],
  ['<input this name=passenger>', false, 'PASSENGER'],
])('%s as a secret', (html, isPassword, secretName) => {
  expect(controlIn(html)).toMatchObject({ isPassword, secretName })
})

const GUEST = '<header><a class=account href=/login>Log in</a></header>'
const lesson = (shown, members = [shown], more = {}) =>
  learnMark({ shown: bytesOf(shown), members: members.map(bytesOf), guests: [bytesOf(GUEST)], ...more })

test.each([
  ['a link with a token', '<a href="/ucp.php?mode=logout&sid=9f3a"></a>', 'a[href*=logout]'],
  ['a form', '<form action="/users/sign_out"><button></button></form>', 'form[action*=sign_out]'],
  ['words alone', '<a href="/x?9137">Выйти</a>', { css: 'a', regex: '^Выйти$' }],
  ['an avatar, and not what a guest has', '<a class=account href=/u/1234><img class=avatar></a>', 'img.avatar'],
])('proposes %s as the mark', (_, html, rule) => {
  expect(lesson(html)).toMatchObject({ outcome: 'sound', rule })
})

test('a mark holds on the other pages, and a sound one stays', () => {
  const avatar = '<img class=avatar>'
  expect(lesson(`<a href=/logout></a>${avatar}`, [avatar, avatar])).toMatchObject({ rule: 'img.avatar', pageCount: 2 })
  expect(lesson(`<a href=/logout></a>${avatar}`, undefined, { current: 'img' }).rule).toBeUndefined()
})

test.each([
  ['a refusal', `${GUEST}<p class=error>Wrong password`, [GUEST], {}, 'missed'],
  ['a mark that scripts draw', '<a href=/logout></a>', [GUEST], {}, 'unseen'],
  ['a pick that guests see', GUEST, [GUEST], { node: nodeIn(GUEST.replace('<a', '<a this')) }, 'always'],
])('tells %s', (_, shown, members, more, outcome) => {
  expect(lesson(shown, members, more).outcome).toBe(outcome)
})

test.each([
  ['{"user": {"id": 1}}', true],
  ['{"user": "ann"}', true],
  ['{"user": null}', false],
  ['{"user": false}', false],
  ['{}', false],
])('a JSON mark on %s', (json, isThere) => {
  expect(isPresent(new Page(URL, json, 'json'), { json: '$.user' })).toBe(isThere)
})

import { expect, test } from 'vitest'
import { isUpward, pruningOf } from '../../../../src/main/learn/site/pruning'
import { skeletonOf } from '../../../../src/main/learn/site/skeleton'

const at = (path) => new URL(path, 'https://www.news.example').href

test.each([
  ['https://sport.news.example/', null],
  ['https://other.example/', 'other-site'],
  ['/files/Tides.PDF', 'media'],
  ['/blog/feed/', 'media'],
  ['/logout', 'action'],
  ['/users/sign_out', 'action'],
  ['/ucp.php?mode=logout', 'action'],
  ['/wp-login.php', 'action'],
  ['/account/LogOff.aspx', 'action'],
  ['/index.php?title=Tides&action=delete', 'action'],
  ['/shop/?add-to-cart=7', 'action'],
  ['/story/?replytocom=7', 'action'],
  ['/news/how-to-vote', null],
  ['/news/delete-your-account', null],
  ['/a/b/a/b/page', 'trap'],
  ['/2026/01/01/01', null],
  ['/shop?a=1&b=2&c=3&d=4&e=5&f=6', 'trap'],
])('%s is pruned as %s', (path, expected) => {
  expect(pruningOf(at(path), '', 'news.example')).toBe(expected)
})

test('a link that says it logs out is pruned, whatever its address', () => {
  expect(pruningOf(at('/u?x=1'), 'Sign out', 'news.example')).toBe('action')
})

test.each([
  ['/blog/2026/tides', '/blog/', true],
  ['/blog/', '/index.html', true],
  ['/blog/', '/?p=7', false],
  ['/blog/tides', '/blog/vote', false],
  ['/blogs/tides', '/blog', false],
])('from %s, %s is upward: %s', (from, to, expected) => {
  expect(isUpward(at(from), at(to))).toBe(expected)
})

test.each([
  ['/2026/03/tides.html', '/0/0/*.html'],
  ['/blog/page/2/', '/blog/page/0'],
  ['/index2.html', '/index0.html'],
  ['/n/ferry-fares-rise/comments/', '/n/*/*'],
  ['/view.php?t=7&f=2', '/view.php?f&t'],
])('the skeleton of %s is %s', (path, expected) => {
  expect(skeletonOf(at(path))).toBe(`news.example${expected}`)
})

import { expect, test } from 'vitest'
import { weighWall } from '../../../src/main/extract/walls'
import { Page } from '../../../src/main/page/page'

const ASKED = 'https://gazette.example/n/71'
const HEADLINE = 'Ferry returns to the island'
const password = (label) => `<form><input name="user"><input type="password"><button>${label}</button></form>`
const BANNER =
  '<section><h2>We value your privacy</h2><p>We and our partners use cookies.</p><button>Agree</button></section>'
const LOGIN_BOX = `<div><h3>Sign in</h3>${password('Sign in')}</div>`
const teasers = '<li><a href="/n/1">Harbour board agrees the plan for a new pier</a></li>'.repeat(8)

const inFrame = (main) =>
  `<header><a href="/">Gazette</a></header><nav><a href="/news">News</a></nav><div>${main}</div>
   <aside><a href="/n/71">${HEADLINE}</a><p>${'The Gazette has served the harbour for a century. '.repeat(20)}</p></aside>
   <footer>© 1 May 2026 Harbour Gazette</footer>`

const verdictOn = (html, expected, url = ASKED) => weighWall(new Page(url, html), { url: ASKED, ...expected })

const WALLS = [
  ['a consent form', 'consent', '<h1>Tú eliges</h1><p>Navega gratis aceptando cookies.</p><button>Aceptar</button>'],
  [
    'a dialog over an empty page',
    'consent',
    '<div role="dialog"><p>Nous utilisons des cookies.</p><button>Accepter</button></div>',
  ],
  ['an age gate', 'consent', '<h1>Are you over 18?</h1><button>Yes</button><button>No</button>'],
  ['a browser check', 'challenge', '<h1>Проверка браузера</h1><p>Подождите несколько секунд.</p>'],
  [
    'a captcha in a language with no phrases',
    'challenge',
    '<h1>Thibitisha</h1><form><div data-sitekey="k"></div></form>',
  ],
  ['a password form in such a language', 'login', `<h1>Ingia kwenye akaunti</h1>${password('Ingia')}`],
  [
    'a password form under the headline',
    'login',
    `<h1>${HEADLINE}</h1><p>This post is password protected.</p>${password('Enter')}`,
  ],
  ['a paywall', 'login', '<h1>You have reached your limit</h1><p>Subscribe now for unlimited access.</p>'],
  ['a soft 404 with the latest news', 'missing', `<h1>Seite nicht gefunden</h1><ul>${teasers}</ul>`],
  ['a soft 404 known by its number', 'missing', '<h1>Villa 404</h1><p>Síðan fannst ekki.</p>'],
  ['a soft 404 in Chinese', 'missing', '<p>抱歉，您访问的页面不存在或已被删除</p>'],
  ['a notice of maintenance', 'error', '<h1>We’ll be back soon!</h1><p>The site is down for maintenance.</p>'],
  ['a page that does not say what it is', 'doubtful', '<h1>Taihoa</h1><p>Tēnā koa, tatari mai.</p>'],
]

test.each(WALLS)('%s is known alone and in the site’s frame', (_, kind, html) => {
  const expected = { headline: HEADLINE, rulesFit: false }
  expect([verdictOn(html, expected), verdictOn(inFrame(html), expected)]).toEqual([kind, kind])
})

test.each([
  [
    'a script that sets a cookie and reloads',
    'challenge',
    '<script>document.cookie="t=1";location.reload()</script>',
    ASKED,
  ],
  [
    'a redirect to a login that has no form',
    'login',
    '<h1>Continue with email</h1>',
    'https://gazette.example/signin?next=71',
  ],
])('%s is a wall', (_, kind, html, url) => {
  expect(verdictOn(html, { headline: HEADLINE }, url)).toBe(kind)
})

test.each([
  ['a word of a wall is enough', 'error', '<h1>Nous revenons</h1><p>Une maintenance est en cours.</p>'],
  ['an empty list is no soft 404', 'doubtful', '<h1>Jobs</h1><p>No vacancies were found.</p>'],
])('where a listing has next to no links, %s', (_, verdict, html) => {
  expect(verdictOn(html, { isListing: true, rulesFit: false })).toBe(verdict)
})

test.each([
  ['Why we use cookies', `<p>We use cookies to count visits, and will ask for your consent again.</p>${BANNER}`],
  ['Are you a robot?', '<p>Captchas ask you to prove you are human, and machines now pass them.</p>'],
  ['Error 404', '<p>The band plays the pier on Friday.</p>'],
  ['Page not found', '<p>A poem about lost letters.</p>'],
  ['Bins late', `<p>Snow.</p>${BANNER}`],
  ['Bins late', `<p>Snow.</p>${LOGIN_BOX}`],
  ['Sunset over the pier', `<img src="pier.jpg">${BANNER}${LOGIN_BOX}`],
  ['Login problems fixed', `<p>Please log in once more.</p>${LOGIN_BOX}`],
  ['Forgotten passwords cost millions', `<p>Staff are told: enter your password, then wait.</p>${LOGIN_BOX}`],
  ['Library site down for maintenance', '<p>It is temporarily unavailable. Please try again later.</p>'],
  ['Water off', '<p>On Friday.</p><form><textarea></textarea><div class="captcha"></div><button>OK</button></form>'],
])('the short article “%s” is no wall', (title, body) => {
  const html = `<title>${title} | Gazette</title><h1>${title}</h1>${body}`
  const verdicts = [
    verdictOn(html, { headline: title, rulesFit: false }),
    verdictOn(inFrame(html), { headline: title }),
    verdictOn(html, { headline: 'Read more', rulesFit: true }),
  ]
  expect(verdicts).toEqual([null, null, null])
})

test.each([
  [
    'a dated note whose link words it quite differently',
    '<h1>Sorry for the delay</h1><time>5 May 2026</time><p>Boats run again.</p>',
    { headline: HEADLINE },
  ],
  [
    'a listing with a banner and a login box',
    `<h1>News</h1><ul>${teasers}</ul>${BANNER}${LOGIN_BOX}`,
    { rulesFit: false },
  ],
  [
    'a teaser before a paywall',
    `<h1>${HEADLINE}</h1><p>The boat sails again from Monday, after a winter in dry dock.</p><p><a href="/login">Sign in</a> to read on. Please log in.</p>`,
    { headline: HEADLINE, rulesFit: false },
  ],
  ['a page that only moves its reader on', '<meta http-equiv="refresh" content="10; url=/new">', {}],
])('%s is no wall', (_, html, expected) => {
  expect(verdictOn(html, expected)).toBeNull()
})

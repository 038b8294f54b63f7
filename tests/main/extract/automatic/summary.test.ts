import { expect, test } from 'vitest'
import { contextOf } from '../../../../src/main/extract/context'
import { readTarget } from '../../../../src/main/extract/target'
import { Page } from '../../../../src/main/page/page'

const NEWS = 'Engineers replaced both propeller shafts.'
const MOTTO = 'Independent harbour journalism since 1902.'
const BODY = '<div class="story"><p>The island ferry sails again from Monday.</p></div>'

test.each([
  ['the ruled text', NEWS, `<h1>Ferry</h1><div class="story"><p>${NEWS}</p></div>`, NEWS],
  ['a standfirst', NEWS, `<h1>Ferry</h1><p>${NEWS}</p>${BODY}`, NEWS],
  ['a lead further from the headline', NEWS, `<h1>Ferry</h1><div>5 March</div><div>${NEWS}</div>${BODY}`, NEWS],
  ['nothing but the site’s banner', MOTTO, `<header><p>${MOTTO}</p></header><h1>Ferry</h1>${BODY}`, null],
])('under rules, a description that is borne out by %s', (_name, description, body, expected) => {
  const page = new Page('https://gazette.example/a', `<meta name="description" content="${description}">${body}`)
  const [structure, settings] = [{ title: 'h1', content: '.story' }, { nowMs: 0 }]
  const { readings } = readTarget(contextOf(page, settings, structure), { structure, settings })
  expect(readings[0].values.summary).toBe(expected)
})

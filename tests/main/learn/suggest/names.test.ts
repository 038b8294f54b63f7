import { expect, test } from 'vitest'
import { namesOfFeed } from '../../../../src/main/learn/suggest/names'

test.each([
  ['an emoji with a variation selector', 'Quay ⚓\ufe0f News', 'quay-news'],
  ['a soft hyphen', 'Hafen\u00adpost', 'hafenpost'],
  ['vowel signs, which are letters’ own', 'समाचार', 'समाचार'],
])('an id can be typed when its title has %s', (_name, title, id) => {
  expect(namesOfFeed('https://quay.example/feed', title).id).toBe(id)
})

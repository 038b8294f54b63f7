import { expect, test } from 'vitest'
import { imageAddress, isPixel } from '../../../src/main/page/images'
import { pageOf } from './soup'

const imageIn = (source: string) => {
  const page = pageOf(source)
  return { page, image: page.tree.elements.filter(({ name }) => name === 'img')[0] }
}

test.each([
  ['src', '<img src=" a.jpg " srcset="b.jpg 2x">', 'a.jpg'],
  ['a lazy address over its placeholder', '<img src=blank.gif data-lazy-src=a.jpg>', 'a.jpg'],
  ['data-src over data-url', '<img data-url=/story data-src=a.jpg>', 'a.jpg'],
  ['src where a lazy attribute is only a flag', '<img src=a.jpg data-lazy=true>', 'a.jpg'],
  ['a lazy srcset', '<img src=blank.gif data-srcset="a.jpg 1x, b.jpg 2x">', 'b.jpg'],
  ['the widest candidate', '<img src="data:," srcset="a.jpg 320w,b.jpg 1200w,\n c.jpg 640w">', 'b.jpg'],
  ['commas inside addresses', '<img srcset="w_1,h_1/a.jpg 1x, w_2,h_2/a.jpg 1.5x">', 'w_2,h_2/a.jpg'],
  ['a candidate with no size', '<img srcset="a.jpg, b.jpg 0.5x">', 'a.jpg'],
  ['past a data address in srcset', '<img srcset="data:image/gif;base64,R0lG 9w, a.jpg 2w">', 'a.jpg'],
  ["a picture's first source", '<picture><source data-srcset=a.webp><source srcset=b.jpg><img></picture>', 'a.webp'],
  ['the twin in a noscript', '<img src="data:,"> <noscript><img src=a.jpg></noscript>', 'a.jpg'],
  ['nothing from a counter in a noscript', '<img><noscript><img src=a.gif width=1 height=1></noscript>', null],
  ['nothing for an empty src', '<img src="">', null],
  ['nothing for a script', '<img src="javascript:run()">', null],
])('imageAddress takes %s', (_name, source, expected) => {
  const { page, image } = imageIn(source)
  expect(imageAddress(page, image)).toBe(expected && `https://news.example/uk/${expected}`)
})

test.each([
  ['<img src=a.gif width=1 height=0>', true],
  ['<img src=a.gif width=1>', false],
  ['<img data-src=a.jpg width=1 height=1>', false],
  ['<img data-srcset="a.jpg 2x" width=1 height=1>', false],
])('isPixel of %s is %s', (source, expected) => {
  expect(isPixel(imageIn(source).image)).toBe(expected)
})

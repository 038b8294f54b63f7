import { expect, test } from 'vitest'
import { siteOf } from '../../../src/main/web/site'

test.each([
  ['https://www.news.example/a', 'news.example'],
  ['http://a.b.gazette.co.uk:8080/', 'gazette.co.uk'],
  ['https://ann.github.io/', 'ann.github.io'],
  ['https://News.Example./', 'news.example'],
  ['http://127.0.0.1:8080/', '127.0.0.1:8080'],
  ['http://[::1]:81/', '[::1]:81'],
  ['http://localhost:81/', 'localhost:81'],
  ['http://my_blog.news.example/', 'news.example'],
])('the site of %s is %s', (url, site) => expect(siteOf(url)).toBe(site))

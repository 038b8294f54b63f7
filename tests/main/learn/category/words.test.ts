import { expect, test } from 'vitest'
import { isSelection } from '../../../../src/main/learn/category/words'

const at = (name, path) => ({ name, url: `https://shop.example${path}` })

test.each([
  'Coffee makers',
  'Dog tags',
  'Designer lamps',
  'Outlet covers',
  'Popular science',
  'Boats for sale',
  'コーヒーメーカー',
])('“%s” is a category, by its name and by its address', (name) => {
  expect(isSelection(at(name, `/c/${name.toLowerCase().replaceAll(' ', '-')}`))).toBe(false)
})

test.each([
  ['Outlet', '/c/1'],
  ['Our brands', '/c/1'],
  ['Summer sale', '/c/1'],
  ['Featured products', '/c/1'],
  ['品牌', '/c/1'],
  ['Acme', '/makers/acme'],
  ['Acme', '/index.php?manufacturer_id=3'],
  ['Acme', '/brand-12.html'],
  ['Blue', '/product-tag/blue/'],
])('“%s” at %s cuts across the categories', (name, path) => {
  expect(isSelection(at(name, path))).toBe(true)
})

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { LABEL_HEIGHT, layOut } from '../../../src/renderer/site-map/layout'

const groups = fc
  .array(fc.record({ size: fc.integer({ min: 1, max: 5000 }), depth: fc.nat(9) }), {
    minLength: 1,
    maxLength: 60,
    size: 'max',
  })
  .map((each) => each.map((group, id) => ({ ...group, id, parentId: id > 0 ? id - 1 : null })))

test('each group stands once in the band of its depth, inside the picture and clear of the others', () => {
  fc.assert(
    fc.property(groups, fc.record({ width: fc.nat(2400), height: fc.nat(1400) }), (all, room) => {
      const { spots, bands, height } = layOut(all, room)
      expect(spots.map(({ id }) => id).sort((a, b) => a - b)).toEqual(all.map(({ id }) => id))
      for (const [at, { id, column, x, y, radius }] of spots.entries()) {
        const { left, width } = bands.find(({ depth }) => depth === all[id].depth)
        const next = spots[at + 1]
        expect(Math.abs(x - left - width / 2) + radius).toBeLessThan(width / 2)
        expect(y + radius + LABEL_HEIGHT).toBeLessThan(next?.column === column ? next.y - next.radius : height)
      }
    }),
    { seed: 1, numRuns: 100 },
  )
})

test('a crowded depth is folded into columns before the picture scrolls', () => {
  const crowd = Array.from({ length: 31 }, (_, id) => ({ id, size: 1, depth: Math.min(id, 1), parentId: 0 }))
  expect(layOut(crowd, { width: 930, height: 580 })).toMatchObject({ width: 930, height: 580 })
})

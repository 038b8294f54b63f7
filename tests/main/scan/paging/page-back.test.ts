import fc from 'fast-check'
import { expect, test } from 'vitest'
import { PageBack } from '../../../../src/main/scan/paging/page-back'

const ARCHIVE = 200

/** Reads a listing of the numbers up to `newest`, from the highest. `trail` is what the last reading left. */
function read({ size, pages, pins, sidebar }, newest, deleted, trail) {
  const all = Array.from({ length: newest }, (_, at) => newest - at).filter((n) => !deleted.has(n))
  const fixed = (count, first) => Array.from({ length: count }, (_, at) => -first - at)
  const pageBack = new PageBack({ pages, rules: 'same', trail })
  const kept = []
  for (let page = 0; page === 0 || pageBack.wantsNext; page++) {
    const shown = [
      ...fixed(page === 0 ? pins : 0, 1),
      ...all.slice(page * size, (page + 1) * size),
      ...fixed(sidebar, 100),
    ]
    kept.push(...shown.slice(0, pageBack.read(shown.map((n) => ({ signs: [n], dateMs: null })))))
  }
  const { marks, isWhole, gap } = pageBack.end('enough')
  return { kept, gap, trail: { rules: 'same', marks, isWhole, horizonMs: null } }
}

test('whatever is pinned, published and deleted, every new entry is kept, and at most a page of the archive', () => {
  const layouts = fc.record({
    size: fc.integer({ min: 5, max: 20 }),
    pages: fc.integer({ min: 1, max: 3 }),
    pins: fc.nat(4),
    sidebar: fc.nat(10),
  })
  const change = fc.record({ added: fc.oneof(fc.nat(3), fc.nat(100)), deletedAt: fc.option(fc.nat(8), { freq: 2 }) })
  fc.assert(
    fc.property(layouts, fc.array(change, { maxLength: 6 }), (layout, changes) => {
      const deleted = new Set()
      let newest = ARCHIVE
      let { trail } = read(layout, newest, deleted)
      for (const { added, deletedAt } of changes) {
        if (deletedAt !== null) deleted.add(newest - deletedAt)
        const next = read(layout, newest + added, deleted, trail)
        expect(next.kept.filter((n) => n > newest)).toHaveLength(added)
        expect(next.kept.filter((n) => n > 0 && n < ARCHIVE - (layout.pages + 1) * layout.size - deleted.size)).toEqual(
          [],
        )
        expect(next.gap).toBe(null)
        newest += added
        trail = next.trail
      }
    }),
    { seed: 1, numRuns: 300 },
  )
})

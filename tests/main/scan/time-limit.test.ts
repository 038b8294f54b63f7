import { expect, test } from 'vitest'
import { tryWithin, within } from '../../../src/main/scan/time-limit'

const PROBLEM = { code: 'rules-timed-out', message: 'Too long.', fix: 'Mend the rule.' }
const runAway = () => /^(a+)+$/.test(`${'a'.repeat(60)}b`)
const sleep = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30_000)

test('stops a pattern that runs away', () => {
  expect(() => within(50, runAway, PROBLEM)).toThrow('Too long.')
})

test('tries work again that was held up rather than busy', () => {
  let tries = 0
  expect(within(500, () => (++tries === 1 ? sleep() : 'read'), PROBLEM)).toBe('read')
})

test('lets a shorter limit around it stop the work, and keeps its own limit afterwards', () => {
  expect(tryWithin(50, () => within(30_000, runAway, PROBLEM))).toBeNull()
  expect(tryWithin(100, runAway)).toBeNull()
})

import { learn, normFor } from '../../../../src/main/scan/health/learning'
import { report } from '../../../../src/main/scan/health/report'
import { Tally } from '../../../../src/main/scan/tally'
import { badStatus } from '../../../../src/main/web/failures'

const SOURCE = { configurators: [{ path: ['https://gazette.example/', { css: 'a' }], structure: {} }] }
const START = { configurator: 0, depth: 0, key: '', url: 'https://gazette.example/', headline: '', pageNumber: 1 }
const HOUR_MS = 3_600_000

function randomFrom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1
  return () => {
    state ^= state << 13
    state ^= state >>> 17
    state ^= state << 5
    return (state >>> 0) / 2 ** 32
  }
}

/**
 * A source that brings 0 to 2 items an hour. Up to a tenth are odd (no date, no body or a few words), and one odd
 * item makes the next likelier; up to 5% of links are dead; one scan in a hundred meets a 503.
 * It is judged by its counts alone, without reading stored articles again.
 */
function simulatedSource(seed) {
  const random = randomFrom(seed)
  const oneOf = (...choices) => choices[Math.floor(random() * choices.length)]
  const [oddRate, deadRate, spread] = [oneOf(0, 0, 0.02, 0.1), oneOf(0, 0.01, 0.05), oneOf(0.4, 0.8, 1.2)]
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random())
  const norm = normFor(SOURCE)
  let [nowMs, count, odd, earlier] = [Date.UTC(2026, 0), 0, undefined, []]

  function reading(fault) {
    odd = odd && random() < 0.2 ? odd : random() < oddRate ? oneOf('undated', 'bodiless', 'stub') : undefined
    const has = (kind) => odd === kind || fault === kind
    const length = has('stub') ? 60 : Math.round(3000 * Math.exp(spread * normal()))
    const iso = has('undated') ? null : new Date(nowMs - count).toISOString()
    return {
      values: {
        title: has('constant') ? 'Gazette' : `Story of the day ${count}`,
        published: iso,
        text: `${count} `.padEnd(length, 'x'),
      },
      date: iso && { iso },
      misses: [has('undated') && { field: 'published' }, has('bodiless') && { field: 'content' }].filter(Boolean),
    }
  }

  return function scan(fault?) {
    const [tally, isFirst] = [new Tally(SOURCE), count === 0]
    nowMs += HOUR_MS
    if (!isFirst && random() < 0.01) tally.page(START, 0, badStatus(503))
    else {
      tally.page(START, 20)
      tally.keep(START, 20)
      tally.standing(START)
      for (let left = isFirst ? 20 : oneOf(0, 0, 1, 1, 2); left > 0; left--) {
        const page = { ...START, depth: 1, key: `${++count}`, url: `${START.url}${count}` }
        if (random() < deadRate) tally.page(page, 0, badStatus(404))
        else tally.item(page, reading(fault))
      }
    }
    learn(norm, SOURCE, tally, () => false, nowMs)
    const { state, problems } = report(SOURCE, tally, norm, { earlier, hasWorked: !isFirst }, nowMs)
    earlier = problems
    return { isAlarm: state !== 'ok', count, problems }
  }
}

export function falseAlarms(sourceCount, scanCount) {
  let [alarms, items] = [0, 0]
  for (let seed = 0; seed < sourceCount; seed++) {
    const scan = simulatedSource(seed)
    let last = scan()
    for (let left = scanCount; left > 0; left--) {
      const next = scan()
      if (next.isAlarm && !last.isAlarm) alarms++
      last = next
    }
    items += last.count
  }
  return { alarms, items }
}

/** For each source, how many items it took to notice a fault that began after 100 scans; at most 100. Sorted. */
export function delays(fault, sourceCount) {
  return Array.from({ length: sourceCount }, (_, seed) => {
    const scan = simulatedSource(seed)
    const { count } = Array.from({ length: 100 }, () => scan()).at(-1)
    let last = scan(fault)
    while (!last.isAlarm && last.count < count + 100) last = scan(fault)
    return last.count - count
  }).sort((a, b) => a - b)
}

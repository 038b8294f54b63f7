import type { FieldValue } from '../../../shared/item'
import { fitOf, LEAST_FIT, type Oddity } from './shape'

export interface Judgement {
  verdict: 'fine' | 'missing' | 'odd'
  reason?: string
}

const MOST_PEERS = 20
/** Fewer values than this are no measure of each other. */
const LEAST_PEERS = 3
const FAR_OFF_FACTOR = 100

const REASONS: Record<Oddity, (others: string) => string> = {
  'no-digits': (others) => `It has no digits, unlike ${others}.`,
  'no-letters': (others) => `It has no letters, unlike ${others}.`,
  'no-address': (others) => `It is not a web address, unlike ${others}.`,
  label: () => 'It looks like a label, not a value.',
  long: (others) => `It is much longer than ${others}.`,
  short: (others) => `It is much shorter than ${others}.`,
  shape: (others) => `It is not written like ${others}.`,
}

/** The plain values of a cell. Records have none: their fields are too unlike to judge as one. */
function plainValuesOf(value: FieldValue): (string | number)[] {
  if (Array.isArray(value)) return value.flatMap(plainValuesOf)
  return typeof value === 'object' || value === '' ? [] : [value]
}

const isMissing = (value: FieldValue): boolean =>
  Array.isArray(value) ? value.every(isMissing) : value === null || value === ''

function numberOddity(value: number, known: number[]): string | undefined {
  const sizes = known.map(Math.abs).filter(Boolean)
  if (value === 0 || sizes.length < LEAST_PEERS) return undefined
  if (Math.abs(value) > Math.max(...sizes) * FAR_OFF_FACTOR) return 'It is far larger than the others.'
  return Math.abs(value) < Math.min(...sizes) / FAR_OFF_FACTOR ? 'It is far smaller than the others.' : undefined
}

function oddityOf(value: string | number, marked: (string | number)[], peers: (string | number)[]): string | undefined {
  if (marked.includes(value)) return undefined
  if (typeof value === 'number')
    return numberOddity(
      value,
      [...marked, ...peers].filter((each) => typeof each === 'number'),
    )
  const ownFit = fitOf(value, marked.map(String))
  if (marked.length > 0 && ownFit.share >= LEAST_FIT) return undefined
  const unlike = peers.map((peer) => fitOf(value, [String(peer)])).filter(({ share }) => share < LEAST_FIT)
  const hasPeers = peers.length >= LEAST_PEERS
  if (marked.length === 0) {
    const [first] = unlike
    return hasPeers && first && unlike.length > peers.length * 0.7 ? REASONS[first.oddity]('the others') : undefined
  }
  // One marked value does not show how long others may be, so there the column has the last word.
  const isUsual = hasPeers && unlike.length < peers.length / 2 && ['long', 'short'].includes(ownFit.oddity)
  return isUsual ? undefined : REASONS[ownFit.oddity]('what was marked')
}

/** Says of each value of a column whether it is missing, or unlike the marked values and the rest. */
export function judgeColumn(values: FieldValue[], marked: FieldValue[]): Judgement[] {
  const known = marked.flatMap(plainValuesOf).slice(0, MOST_PEERS)
  const cells = values.map(plainValuesOf)
  const sample = cells.flatMap((cell, row) => cell.map((value) => ({ value, row }))).slice(0, MOST_PEERS)
  return values.map((value, row) => {
    if (isMissing(value)) return { verdict: 'missing' }
    const peers = sample.filter((peer) => peer.row !== row).map((peer) => peer.value)
    const reasons = (cells[row] ?? []).map((each) => oddityOf(each, known, peers))
    // One unusual entry does not make a list odd.
    const odd = reasons.filter((reason) => reason !== undefined)
    return odd.length > reasons.length / 2 ? { verdict: 'odd', reason: odd[0] } : { verdict: 'fine' }
  })
}

import { DAY_MS } from '../../../shared/duration'
import type { ConfiguratorNorm } from '../../store/norms'
import { alarmsOf, learnFromRereads } from './fields'
import type { Lapses, Sample } from './samples'

export type Witness = ConfiguratorNorm['witnesses'][number]

/** Reads a stored article again, stores nothing, and tells how it differs. Undefined if it cannot be read. */
export type Reread = (witness: Witness) => Promise<Lapses | undefined>

const WITNESS_COUNT = 2
const REHEARING_MS = DAY_MS

const hasLapse = (lapses: Lapses) => Object.values(lapses).some(Boolean)

/** While an alarm stands the witnesses stay, as they alone show what the rules used to give. */
export function nameWitnesses(norm: ConfiguratorNorm, sound: Sample[]): void {
  if (alarmsOf(norm).some(({ doubt }) => doubt.isProven)) return
  const fresh = sound.flatMap(({ url, articleKey: key }) => (key === undefined ? [] : [{ url, key }]))
  norm.witnesses = [...norm.witnesses, ...fresh].slice(-WITNESS_COUNT)
}

/** A proven alarm is heard again as news comes, and daily, so that it also ends on a quiet site that has been put right. */
export function isRehearingDue(norm: ConfiguratorNorm, hasNews: boolean, nowMs: number): boolean {
  const isProven = alarmsOf(norm).some(({ doubt }) => doubt.isProven)
  return isProven && (hasNews || nowMs - (norm.witnessedMs ?? 0) >= REHEARING_MS)
}

/**
 * One odd item may be a video or a gallery. If articles that the rules once fitted have become odd too, the site has
 * changed, and there is no need to wait for more. Costs one request where all is well.
 */
export async function hearWitnesses(norm: ConfiguratorNorm, reread: Reread, nowMs: number): Promise<void> {
  const heard: Lapses[] = []
  for (const witness of norm.witnesses.toReversed()) {
    const lapses = await reread(witness)
    if (lapses) heard.push(lapses)
    if (lapses && !hasLapse(lapses)) break
  }
  norm.witnessedMs = nowMs
  learnFromRereads(norm, heard, { least: 1, isWitness: true }, nowMs)
}

import { isDeepStrictEqual } from 'node:util'
import { ProblemError } from '../../../shared/problem'
import { kindOf } from '../../../shared/source/step-kind'
import {
  type Configurator,
  type DateOrder,
  givesMessages,
  type KeyPath,
  startsOf,
  stepsOf,
} from '../../../shared/source/types'
import { decoded } from '../../extract/address'
import { labelOf } from '../../learn/repair/agreement'
import type { FieldOutcome } from '../../learn/repair/fields'
import type { Entry } from '../../learn/repair/fit'
import type { Known } from '../../learn/repair/known'
import type { Relearned, Sample } from '../../learn/repair/structure'
import { pageKey } from '../../learn/suggest/addresses'
import { ofJson } from './problems'
import { type Route, relearnRoute } from './route'
import type { Site } from './site'
import { doubtsOf, proofOf } from './verdict'

/** One value of a configurator to set, or to remove. */
interface Change {
  path: KeyPath
  value: unknown
}

export interface Examination {
  changes: Change[]
  /** Set where the new dates need it. */
  dateOrder?: DateOrder
  findings: string[]
  doubts: string[]
}

const KNOWN_SAMPLES = 6
const LEAST_KNOWN_SAMPLES = 4
const MOST_SPARE = 12
const OTHER_START = 'The script was written for the old start page.'

const listed = (names: string[]) => new Intl.ListFormat('en-GB').format(names.map((name) => `“${name}”`))

/** Known articles, by their new links or else their old addresses, and some unknown ones from all over the list. */
async function samplesOf(site: Site, { entries }: Route, known: Known[]): Promise<Sample[]> {
  const samples = new Map<string, Sample>()
  async function read(links: Entry[]): Promise<void> {
    for (const fetched of await site.fetchAll(links.map(({ url }) => url))) {
      if (!('bytes' in fetched)) continue
      const key = pageKey(fetched.bytes.url)
      const rank = samples.get(key)?.rank ?? links.find(({ url }) => url === fetched.url)?.rank
      samples.set(key, { ...(samples.get(key) ?? fetched), rank })
    }
  }
  const knownCount = () => [...samples.values()].filter(({ rank }) => rank !== undefined).length

  const fresh = entries.filter(({ rank }) => rank === undefined)
  const ranked = entries.filter(({ rank }) => rank !== undefined).sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0))
  const ranks = new Set(ranked.map(({ rank }) => rank))
  const unlisted = known.flatMap(({ values: { link, enclosure } }, rank) =>
    link && !enclosure && !ranks.has(rank) ? { url: link, rank } : [],
  )
  await read([
    ...ranked.slice(0, KNOWN_SAMPLES),
    ...[0, 1, fresh.length >> 1, fresh.length - 1].flatMap((at) => fresh[at] ?? []),
  ])
  // Whether a recent one is still there tells whether the path skips it.
  await read(unlisted.slice(0, 2).filter(({ rank }) => rank < ranks.size))
  const spare = [...ranked.slice(KNOWN_SAMPLES, KNOWN_SAMPLES + MOST_SPARE / 2), ...unlisted].slice(0, MOST_SPARE)
  while (spare.length > 0 && knownCount() < LEAST_KNOWN_SAMPLES) await read(spare.splice(0, LEAST_KNOWN_SAMPLES))
  return [...samples.values()]
}

function pathChanges(configurator: Configurator, { start, steps }: Route): { changes: Change[]; findings: string[] } {
  const old = stepsOf(configurator)
  const changes: Change[] = start ? [{ path: ['path', 0], value: start }] : []
  const [moved] = [start ?? []].flat()
  const findings = moved ? [`The list has moved to ${decoded(new URL(moved).pathname)}.`] : []
  if (steps.length !== old.length) {
    const path = [start ?? configurator.path[0], ...steps]
    return { changes: [{ path: ['path'], value: path }], findings: [...findings, 'The path is new.'] }
  }
  for (const [at, step] of steps.entries()) {
    const before = old[at] ?? {}
    const [hasNewKind, hasNewNext] = [!isDeepStrictEqual(kindOf(step), kindOf(before)), step.next !== before.next]
    if (hasNewKind || hasNewNext) changes.push({ path: ['path', at + 1], value: step })
    if (hasNewKind) findings.push(`Step ${at + 1} no longer took the right links.`)
    else if (hasNewNext) findings.push(`Step ${at + 1} no longer found the next page.`)
  }
  return { changes, findings }
}

function fieldChanges({ field, choice }: FieldOutcome, { steps }: Route): Change[] {
  if (!choice) return []
  const own = field.core ? [field.name] : ['fields', field.name]
  const last = steps.at(-1)
  const changes: Change[] = [{ path: ['structure', ...own], value: choice.own }]
  if (last && (choice.entry || last.entry)) {
    // A step that is a bare mask has no place for an entry.
    if (!last.entry) changes.push({ path: ['path', steps.length], value: last })
    changes.push({ path: ['path', steps.length, 'entry', ...own], value: choice.entry })
  }
  return changes
}

function structureChanges({ dropsBounds, items, fields }: Relearned, route: Route) {
  const names = (passes: (outcome: FieldOutcome) => unknown) => fields.filter(passes).map(({ field }) => labelOf(field))
  const relearned = [...(items ? ['items'] : []), ...names(({ choice, isLost }) => choice && !isLost)]
  const [dropped, kept] = [
    names(({ choice, isLost }) => isLost && choice),
    names(({ choice, isLost }) => isLost && !choice),
  ]
  const changes: Change[] = [
    ...(dropsBounds ? ['begin', 'end'] : []).map((key) => ({ path: ['structure', key], value: undefined })),
    ...(items ? [{ path: ['structure', 'items'], value: items }] : []),
    ...fields.flatMap((outcome) => fieldChanges(outcome, route)),
  ]
  const findings = [
    dropsBounds && 'The landmarks that bounded the page no longer fit, and were taken out.',
    relearned.length > 0 && `There are new rules for ${listed(relearned)}.`,
    dropped.length > 0 &&
      `The stored values of ${listed(dropped)} are no longer on the pages, so what is there now is taken.`,
    kept.length > 0 && `The stored values of ${listed(kept)} were not found again, and the old rules stay.`,
  ]
  return { changes, findings: findings.filter((each) => each !== false) }
}

/** Compares a configurator's rules with today's site, by its stored items. Throws the reason where it cannot. */
export async function examine(site: Site, configurator: Configurator, known: Known[]): Promise<Examination> {
  const route = await relearnRoute(site, configurator, known)
  const { structure = {} } = configurator
  const isListed = !givesMessages(structure) && route.steps.length > 0
  const pages = route.places.map(({ url, bytes }) => ({ url, bytes }))
  const dateOrder = route.suggested.dateOrder ?? site.settings.dateOrder
  const samples = isListed ? await samplesOf(site, route, known) : pages
  const relearned = await site.engine.pool.run('relearn', {
    structure,
    step: isListed ? route.steps.at(-1) : undefined,
    listings: isListed ? pages.map(({ bytes }) => bytes) : [],
    inherited: (isListed ? route.steps.slice(0, -1) : route.steps).flatMap(({ entry }) => entry ?? []),
    samples,
    known,
    suggested: route.suggested,
    settings: { ...site.settings, dateOrder },
  })
  const [path, fields] = [pathChanges(configurator, route), structureChanges(relearned, route)]
  const reply = samples.find(({ bytes }) => /[/+]json$/.test(bytes.mediaType))
  if (reply && fields.changes.length > 0) throw new ProblemError(ofJson(reply.url))
  const entries = isListed ? route.entries : relearned.read
  const evidence = { start: startsOf(configurator)[0] ?? '', route, entries, relearned, known }
  return {
    changes: [...path.changes, ...fields.changes],
    dateOrder: dateOrder === site.settings.dateOrder ? undefined : dateOrder,
    findings: [...path.findings, ...fields.findings, ...proofOf(evidence)],
    doubts: [...route.doubts, ...doubtsOf(evidence), ...(configurator.script && route.start ? [OTHER_START] : [])],
  }
}

import { DAY_MS } from '../../../shared/duration'
import type { ConfiguratorNorm, Example, FieldNorm, Profile, Shape, Symptom, Watch } from '../../store/norms'
import type { Lapses, Sample, Trait } from './samples'
import { hitsIn, isRaised, isRare, newWatch, type Observation, observeAfter, raise } from './watch'

export const ESSENTIAL = new Set(['begin', 'end', 'title', 'content', 'published', 'link', 'id'])

const SHORT_HISTORY = 5
/** A stub is both a small part of the usual length and far outside its spread. */
const STUB_SHARE = 0.2
const STUB_DEVIATIONS = 2.5
const SWOLLEN = 5
const PROFILE_MEMORY = 50
/** A harmless change is the new normal once it has lasted this many items. */
const LASTING = 20
/** A busy day gives many items one date, but not a day that is long past. */
const STALE_MS = 3 * DAY_MS

/** Whether a symptom spoils the feed, or is only worth a note. */
export function isFault(field: string, symptom: Symptom, { isMiss }: Pick<Example, 'isMiss'>): boolean {
  if (symptom === 'empty') return !!isMiss || ESSENTIAL.has(field)
  if (symptom === 'unannounced' || (symptom === 'shape' && field === 'published')) return false
  return ESSENTIAL.has(field) || (field.startsWith('fields.') && symptom !== 'stub')
}

const newProfile = (): Profile => ({ count: 0, meanLogLength: 0, variance: 0, shapes: {} })
export const usualLength = ({ meanLogLength }: Profile): number => Math.round(Math.exp(meanLogLength))

export function usualShape({ shapes }: Profile): Shape | undefined {
  const [top] = Object.entries(shapes).sort(([, a], [, b]) => b - a)
  return top?.[0] as Shape | undefined
}

function addToProfile(profile: Profile, { length, shape }: Trait): void {
  profile.count = Math.min(profile.count + 1, PROFILE_MEMORY)
  const offset = Math.log(length || 1) - profile.meanLogLength
  profile.meanLogLength += offset / profile.count
  profile.variance += (offset * offset * (1 - 1 / profile.count) - profile.variance) / profile.count
  profile.shapes[shape] = Math.min((profile.shapes[shape] ?? 0) + 1, PROFILE_MEMORY)
}

function fieldNorm({ fields }: ConfiguratorNorm, field: string): FieldNorm {
  fields[field] ??= { profile: newProfile(), watches: {} }
  return fields[field]
}

function watchOf({ watches }: FieldNorm, symptom: Symptom): Watch {
  watches[symptom] ??= newWatch()
  return watches[symptom]
}

/** Has a key for each symptom that the sample can speak of. */
function symptomsOf(
  field: string,
  sample: Sample,
  profile: Profile,
  nowMs: number,
): Partial<Record<Symptom, Observation>> {
  const { url, misses, traits, isAnnounced, publishedMs = nowMs } = sample
  const [trait, miss] = [traits[field], misses.find((each) => each.field === field)]
  const empty = miss ? { url, isMiss: true, text: miss.unreadable } : trait || !(field in traits) ? undefined : { url }
  if (!trait || trait.shape === 'list') return { empty }

  const when = (holds: boolean) => (holds ? { url, text: trait.opening } : undefined)
  const mark = `${trait.length} ${trait.opening}`
  const isRepeat = mark === profile.last && (field !== 'published' || nowMs - publishedMs > STALE_MS)
  profile.last = mark
  const usual = usualLength(profile)
  return {
    empty,
    ...(field !== 'author' && { constant: when(isRepeat) }),
    ...(field !== 'image' && {
      shape: when(
        trait.shape !== usualShape(profile) || (field !== 'content' && trait.length > SWOLLEN * Math.max(usual, 20)),
      ),
    }),
    ...(trait.shape === 'words' && {
      stub: when(trait.length < usual * Math.min(STUB_SHARE, Math.exp(-STUB_DEVIATIONS * Math.sqrt(profile.variance)))),
    }),
    ...(field === 'title' && isAnnounced !== undefined && { unannounced: when(!isAnnounced) }),
    ...(ESSENTIAL.has(field) && { changed: undefined }),
  }
}

/** With little history, a rule is judged by what it is for. An author is often absent, and a title should not be. */
function failsOutright(field: string, watch: Watch, batch: Observation[]): boolean {
  const missCount = batch.filter((each) => each?.isMiss).length
  if (missCount === 0 || watch.seen >= SHORT_HISTORY) return false
  const total = watch.seen + batch.length
  return ESSENTIAL.has(field) ? missCount >= batch.length / 2 : total >= 3 && watch.hits + missCount === total
}

function adoptIfLasting(field: string, symptom: Symptom, norm: FieldNorm): void {
  const { doubt } = watchOf(norm, symptom)
  if (!doubt?.isRaised || doubt.seen < LASTING || isFault(field, symptom, doubt.example)) return
  const isOfProfile = symptom === 'stub' || symptom === 'shape'
  if (isOfProfile) norm.profile = newProfile()
  norm.watches[symptom] = isOfProfile ? newWatch() : { seen: doubt.seen, hits: doubt.hits }
}

/** Returns the symptoms of each sample, and whether one of them is rare enough to cast doubt on the rules. */
function learnField(field: string, owner: ConfiguratorNorm, samples: Sample[], nowMs: number) {
  const norm = fieldNorm(owner, field)
  const { profile } = norm
  const isYoung = profile.count < SHORT_HISTORY
  const traits = samples.map((sample) => sample.traits[field])
  if (profile.count === 0) for (const trait of traits) if (trait) addToProfile(profile, trait)
  const symptoms = samples.map((sample) => symptomsOf(field, sample, profile, nowMs))

  let isSuspect = false
  for (const symptom of new Set(symptoms.flatMap((each) => Object.keys(each) as Symptom[]))) {
    if (symptom === 'changed' && !norm.watches.changed) continue
    const watch = watchOf(norm, symptom)
    const batch = symptoms.filter((each) => symptom in each).map((each) => each[symptom])
    const example = batch.findLast(Boolean)
    const matters = !!example && (ESSENTIAL.has(field) || isFault(field, symptom, example))
    isSuspect ||= matters && watch.seen > 0 && isRare(watch) && !isRaised(watch)
    if (example && failsOutright(field, watch, batch)) raise(watch, example, nowMs, batch)
    else observeAfter(!!owner.isRelaid && matters, watch, batch, nowMs)
    adoptIfLasting(field, symptom, norm)
  }
  for (const [at, trait] of traits.entries()) {
    const { empty, constant, stub, shape } = symptoms[at] ?? {}
    if (trait && !empty && !constant && (isYoung || (!stub && !shape))) addToProfile(norm.profile, trait)
  }
  return { symptoms, isSuspect }
}

/** Adds a scan's new items, the oldest first. Returns those with nothing amiss, and whether the rules are in doubt. */
export function learnFields(
  norm: ConfiguratorNorm,
  samples: Sample[],
  nowMs: number,
): { sound: Sample[]; isSuspect: boolean } {
  const named = samples.flatMap(({ traits, misses }) => [...Object.keys(traits), ...misses.map(({ field }) => field)])
  const itemCount = norm.fields.title?.watches.empty?.seen ?? 0
  // A bound or an id has no value to show, so its history begins with its first miss.
  for (const field of named) {
    if (!norm.fields[field]) fieldNorm(norm, field).watches.empty = { seen: itemCount, hits: 0 }
  }
  const learned = new Map(Object.keys(norm.fields).map((field) => [field, learnField(field, norm, samples, nowMs)]))
  const symptomsIn = (field: string, at: number) => learned.get(field)?.symptoms[at] ?? {}

  const unlike = samples.flatMap(({ url, articleKey }, at) => {
    const { stub, shape } = symptomsIn('content', at)
    return articleKey === undefined ? [] : [symptomsIn('published', at).empty && (stub || shape) ? { url } : undefined]
  })
  observeAfter(!!norm.isRelaid, norm.targets.unlike, unlike, nowMs)

  const isSound = ({ misses }: Sample, at: number) =>
    !misses.some(({ field }) => ESSENTIAL.has(field)) &&
    !['title', 'content'].some((field) => symptomsIn(field, at).stub)
  // Several items on one day are usual on a busy site. They are also how a rule that reads today's date shows.
  const days = new Set(samples.map(({ traits }) => traits.published?.opening))
  const sharesOneDate = itemCount > 0 && samples.length >= 3 && days.size === 1 && !days.has(undefined)
  const isSuspect =
    sharesOneDate ||
    (hitsIn(unlike) > 0 && isRare(norm.targets.unlike)) ||
    [...learned.values()].some((each) => each.isSuspect)
  return { sound: samples.filter(isSound), isSuspect: isSuspect && itemCount > 0 }
}

/** Weighs stored items that were read again. It takes `least` of them, nearly all agreeing, to prove a lapse. */
export function learnFromRereads(
  norm: ConfiguratorNorm,
  rereads: Lapses[],
  { least, isWitness }: { least: number; isWitness: boolean },
  nowMs: number,
): void {
  for (const field of new Set(rereads.flatMap(Object.keys))) {
    const lapses = rereads.filter((each) => field in each).map((each) => each[field])
    const { watches } = fieldNorm(norm, field)
    for (const symptom of ['empty', 'changed'] as const) {
      const shown = lapses.filter((lapse) => lapse?.symptom === symptom)
      const [lapse, watch] = [shown[0], watches[symptom]]
      // A text that is cut differently now may be as good as before, so new items are left to settle that.
      const isLeftToSettle = field === 'content' && symptom === 'changed' && isRaised(watch)
      const needed = Math.max(symptom === 'changed' ? (isWitness ? 2 : 3) : least, 0.8 * lapses.length)
      // A changed value is stored in place of the old one, so only a witness can show that it has changed back.
      const canClear = symptom === 'empty' || isWitness
      if (lapse && shown.length >= needed && !isLeftToSettle) {
        const { url, text, isMiss } = lapse
        raise(watchOf(fieldNorm(norm, field), symptom), { url, text, isMiss }, nowMs).isProven = true
      } else if (!lapse && canClear && watch?.doubt?.isProven) watch.doubt = undefined
    }
  }
}

export function alarmsOf({ fields }: ConfiguratorNorm) {
  return Object.entries(fields).flatMap(([field, { profile, watches }]) =>
    Object.entries(watches).flatMap(([symptom, watch]) =>
      watch.doubt?.isRaised ? [{ field, symptom: symptom as Symptom, profile, watch, doubt: watch.doubt }] : [],
    ),
  )
}

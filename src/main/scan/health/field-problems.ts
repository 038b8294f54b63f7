import { counted } from '../../../shared/counted'
import type { Problem } from '../../../shared/problem'
import type { ConfiguratorNorm, Shape, Symptom } from '../../store/norms'
import type { TargetTally } from '../tally'
import { alarmsOf, ESSENTIAL, isFault, usualLength, usualShape } from './fields'
import type { Voice } from './voice'
import { isRaised } from './watch'

type Alarm = ReturnType<typeof alarmsOf>[number]

const SHAPES: Record<Shape, string> = {
  words: 'running text',
  number: 'a number',
  address: 'an address',
  links: 'a list of links',
  list: 'a list',
  day: 'a day with no time',
  time: 'a day and a time',
}

const CODES: Record<Symptom, string> = {
  empty: 'field-empty',
  constant: 'field-constant',
  stub: 'field-stub',
  shape: 'field-shape',
  changed: 'field-changed',
  unannounced: 'field-drift',
}

const MEND =
  'Open the page and mend the rule, or run “feedwright repair”. If the change is harmless, “scan --refresh” accepts it.'

function missProblem(field: string, unreadable: string | undefined, extent: string, of: string): Omit<Problem, 'code'> {
  const what = unreadable ? `matched “${unreadable}”, which is not a date,` : 'matched nothing'
  const fallback = field === 'title' || field === 'content' ? ' The automatic value was taken instead.' : ''
  return {
    message: `The “${field}” rule${of} ${what} ${extent}.${fallback}`,
    fix: unreadable
      ? 'Narrow the rule to the date, or give its “format” or the source’s “language”.'
      : 'Open the page and mend the rule, or add an alternative to it.',
  }
}

function changeOf({ field, symptom, profile, watch, doubt }: Alarm, since: string): string {
  const { text = '' } = doubt.example
  const sentences: Record<Symptom, string> = {
    empty: `has been empty ${since}; ${Math.round(100 * (1 - watch.hits / (watch.seen || 1)))}% of items had it before`,
    constant: `has been the same in item after item ${since}: “${text}”`,
    stub: `has been cut short ${since}, as in “${text}”; it used to have about ${counted(usualLength(profile), 'character')}`,
    shape: `has had another form ${since}, as in “${text}”; it used to be ${SHAPES[usualShape(profile) ?? 'words']}${ESSENTIAL.has(field) && field !== 'title' ? '' : ` of about ${counted(usualLength(profile), 'character')}`}`,
    unannounced: `has not been the headline of its link ${since}, as in “${text}”`,
    changed: `has read differently ${since}, even in items that are stored already${text && `: one now gives “${text}”`}`,
  }
  return sentences[symptom]
}

function alarmProblem(alarm: Alarm, { of, since }: Voice): Problem {
  const { field, symptom, watch, doubt } = alarm
  const { url, text, isMiss } = doubt.example
  if (isMiss) {
    const where =
      doubt.hits > 0 ? `in ${doubt.hits} of ${counted(doubt.seen, 'item')}` : 'in items that it used to fit,'
    const extent = watch.seen > 0 || doubt.hits === 0 ? `${where} ${since(doubt.sinceMs)}` : where
    return { code: 'rule-missed', ...missProblem(field, text, extent, of), url }
  }
  const message = `“${field}”${of} ${changeOf(alarm, since(doubt.sinceMs))}.`
  return isFault(field, symptom, doubt.example)
    ? { code: CODES[symptom], message, fix: MEND, url }
    : {
        code: 'field-drift',
        message,
        fix: 'Give the field a rule if it matters. If this lasts, it becomes the normal.',
        url,
      }
}

/** The alarms that stand, and a note for each rule that missed in this scan without raising one. */
export function fieldProblems(norm: ConfiguratorNorm, { misses, readingCount }: TargetTally, voice: Voice): Problem[] {
  const { doubt } = norm.targets.unlike
  const unlike = doubt?.isRaised && {
    code: 'not-articles',
    message: `The path${voice.of} has led to pages that are not articles ${voice.since(doubt.sinceMs)}: ${doubt.hits} of ${doubt.seen} had no date, and little text or mostly links.`,
    fix: 'Open the listing and narrow the last step to its articles, or run “feedwright repair”.',
    url: doubt.example.url,
  }
  const alarms = alarmsOf(norm).filter(
    ({ field, doubt }) => !unlike || doubt.example.isMiss || !['content', 'published'].includes(field),
  )
  // One sentence for a field: a constant title is also short, and unlike its link.
  const weight = ({ field, symptom, doubt }: Alarm) =>
    Number(isFault(field, symptom, doubt.example)) * 10 - Object.keys(CODES).indexOf(symptom)
  const gravest = new Map(alarms.sort((a, b) => weight(a) - weight(b)).map((alarm) => [alarm.field, alarm]))

  const notes = [...misses.values()]
    .filter(
      ({ field, count }) =>
        !isRaised(norm.fields[field]?.watches.empty) && (ESSENTIAL.has(field) || count === readingCount),
    )
    .map(({ field, count, unreadable, url }) => ({
      code: 'rule-missed-some',
      ...missProblem(field, unreadable, `in ${count} of ${counted(readingCount, 'item')}`, voice.of),
      url,
    }))
  return [
    ...(unlike ? [unlike] : []),
    ...[...gravest.values()].reverse().map((alarm) => alarmProblem(alarm, voice)),
    ...notes,
  ]
}

import type { Rule } from '../../../shared/source/types'
import { isPlaceholder } from '../../extract/automatic/author'
import { fold } from '../../page/text'
import { contentRule } from '../rules/content'
import { selectorsFor } from '../rules/selector'
import { compareTemplates } from '../templates/template'
import { siteNameOf } from './names'
import type { Choice, Trial } from './trial'

/** Fewer samples may agree by chance. */
const LEAST_SAME = 3
const MOST_TRIED = 12

const areAllSame = (values: unknown[]) =>
  values.length >= LEAST_SAME && values.every((value) => value && value === values[0])

export function authorChoice(trial: Trial): Choice {
  const { samples, leads } = trial
  const names = samples.map(({ automatic }) => automatic.values.author)
  const site = fold(siteNameOf(leads.page).site)
  if (site && names.every((name) => fold(name ?? '') === site)) return { own: false }
  if (areAllSame(names) && isPlaceholder(names[0] ?? '')) return { own: false }
  const shown = samples[0]?.parts.author
  const own: Rule | undefined = (shown ? selectorsFor(shown.element).slice(0, MOST_TRIED) : []).find((css) =>
    trial.values('author', css).every((name, at) => name && name === names[at]),
  )
  return { own }
}

/** A picture or a description that every article has is the site's logo or motto. */
export const unlessConstant = ({ samples }: Trial, field: 'image' | 'summary'): Choice =>
  areAllSame(samples.map(({ automatic }) => automatic.values[field])) ? { own: false } : {}

export function contentChoice(trial: Trial): Choice {
  const { samples } = trial
  const template = compareTemplates(samples.map(({ page }) => page))
  const found = contentRule(
    template,
    samples.map(({ parts }) => parts),
  )
  return found && trial.values('content', found.rule).every(Boolean) ? { own: found.rule } : {}
}

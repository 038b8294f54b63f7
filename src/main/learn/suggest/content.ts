import { contentRule } from '../rules/content'
import { compareTemplates } from '../templates/template'
import type { Choice, Trial } from './trial'

export function contentChoice(trial: Trial): Choice {
  const { samples } = trial
  const template = compareTemplates(samples.map(({ page }) => page))
  const found = contentRule(
    template,
    samples.map(({ parts }) => parts),
  )
  return found && trial.values('content', found.rule).every(Boolean) ? { own: found.rule } : {}
}

import { counted } from '../../../shared/counted'
import type { MarkCheck } from '../../../shared/recording'
import type { Rule, ScriptStep } from '../../../shared/source/types'

export const ruleName = (rule: Rule): string => (typeof rule === 'string' ? rule : JSON.stringify(rule))

export const stepName = (step: ScriptStep): string => [step.do, step.element].filter(Boolean).join(' ')

/** What is said of `loggedIn`, after its name. */
export function checkText({ outcome, pageCount }: MarkCheck): string {
  const texts: Record<MarkCheck['outcome'], string> = {
    sound:
      pageCount > 0
        ? `shows on ${counted(pageCount, 'page')} tried, and not to guests.`
        : 'shows here, and not to guests.',
    partly: 'is missing on some of the site’s pages. Pick something that is on all of them.',
    unseen: 'shows only in the browser. Turn the browser on, or pick something else.',
    always: 'shows to guests too. Pick something that only members see.',
    missed: 'matches nothing.',
  }
  return texts[outcome]
}

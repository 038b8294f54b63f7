import { DAY_MS, durationMs } from '../duration'
import { LIMITS } from '../limits'
import { type Fault, listed, quoted } from './fault'
import type { Action, ScriptStep } from './types'

type Detail = Exclude<keyof ScriptStep, 'do'>

const DETAILS: Record<Action, { needs: Detail[]; takes: Detail[]; example: string }> = {
  click: { needs: ['element'], takes: ['repeat', 'optional'], example: 'element: button.more, do: click' },
  type: { needs: ['element', 'text'], takes: ['enter', 'optional'], example: 'element: input, do: type, text: tides' },
  select: { needs: ['element', 'option'], takes: ['optional'], example: 'element: select, do: select, option: Newest' },
  scroll: { needs: [], takes: ['element', 'repeat'], example: 'do: scroll, repeat: 20' },
  wait: { needs: [], takes: ['element', 'time', 'optional'], example: 'element: .post, do: wait' },
  extract: {
    needs: [],
    takes: ['element', 'structure', 'optional'],
    example: 'element: .post, do: extract, structure: { title: h2 }',
  },
}

const named = (keys: string[]) =>
  listed(
    keys.map((key) => `"${key}"`),
    'and',
  )

export function scriptStepFault(step: ScriptStep): Fault | null {
  const { needs, takes, example } = DETAILS[step.do]
  const fix = `Such a step looks like { ${example} }.`
  const missing = needs.filter((key) => step[key] === undefined)
  if (missing.length > 0) return { message: `"do: ${step.do}" needs ${named(missing)}.`, fix }
  const allowed: string[] = ['do', ...needs, ...takes]
  const strays = Object.keys(step).filter((key) => !allowed.includes(key))
  if (strays.length > 0) return { message: `"do: ${step.do}" does not take ${named(strays)}.`, fix }
  if (step.do === 'wait' && step.element === undefined && step.time === undefined)
    return { message: '"do: wait" needs an "element" to wait for, or a "time".', fix }
  if (step.element !== undefined && step.structure?.items !== undefined)
    return { message: '"element" and "items" both say what the messages are.', fix: 'Keep one of them.' }
  if (step.structure?.next !== undefined || step.structure?.feed)
    return {
      message: 'An "extract" reads the page as it stands, so its structure takes no "next" and no "feed".',
      fix: 'Put a step such as { element: a.next, do: click, repeat: 5 } before it.',
    }
  return null
}

export function loginScriptFault(script: ScriptStep[]): Fault | null {
  if (script.every((step) => step.do !== 'extract')) return null
  return { message: 'A login script gives no items.', fix: 'Move the "extract" step to a configurator’s "script".' }
}

export function waitFault(time: string | number): Fault | null {
  if ((durationMs(time) ?? DAY_MS) <= LIMITS.requestMs) return null
  return {
    message: `${quoted(String(time))} is not a time of up to ${LIMITS.requestMs / 1000} s.`,
    fix: 'Write one such as 500ms or 2s. Waiting for an "element" is surer.',
  }
}

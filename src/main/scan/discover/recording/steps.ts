import { type Edit, type Gesture, type ScriptOwner, scriptOf, scriptPathOf } from '../../../../shared/recording'
import { withValue } from '../../../../shared/source/edit'
import { sourceOrThrow } from '../../../../shared/source/read'
import { inertAddress, SECRET_REFERENCE, secretNames } from '../../../../shared/source/secrets'
import type { ScriptStep, Source } from '../../../../shared/source/types'
import { cleanAddress } from '../../../extract/address'
import { settingsOf } from '../../../extract/context'
import type { Control } from '../../../learn/recording/controls'
import type { PageBytes } from '../../../page/page'
import type { Engine } from '../../engine'

/** A `login` needs its `loggedIn` from the first step on. This one is often right, and never takes a guest for a member. */
const FIRST_GUESS = 'a[href*=logout]'

export interface Recorded {
  step: ScriptStep
  /** Its place in the script. Before the end, it corrects what was typed there. */
  at: number
  secret?: { name: string; value: string }
  /** Where it leads, if it is a click on a link. */
  link?: string | null
}

function freeName(wanted: string, taken: string[]): string {
  let name = wanted
  for (let count = 2; taken.includes(name); count++) name = `${wanted}_${count}`
  return name
}

function typed(source: Source, owner: ScriptOwner, gesture: Gesture & { do: 'type' }, control: Control): Recorded {
  const script = scriptOf(source, owner)
  // A search box may be used again and again; a login's field is filled in once.
  const corrects = (step: ScriptStep, at: number) =>
    step.do === 'type' &&
    step.element === control.selector &&
    (owner === 'login' || (at === script.length - 1 && !step.enter))
  const earlier = script.find(corrects)
  const at = earlier ? script.indexOf(earlier) : script.length
  // The steps after it still send the form.
  const enter = at < script.length - 1 ? earlier?.enter : gesture.enter
  const step = (text: string): ScriptStep => ({ element: control.selector, do: 'type', text, ...(enter && { enter }) })
  if (!control.isPassword && !gesture.isSecret) return { step: step(gesture.text), at }
  const [[, own] = []] = earlier?.text?.matchAll(SECRET_REFERENCE) ?? []
  const name = own ?? freeName(control.secretName, secretNames(source))
  return { step: step(`\${${name}}`), at, secret: { name, value: gesture.text } }
}

/** The step that repeats a gesture on a page. */
export async function stepOf(
  { pool, now }: Engine,
  { source, owner, bytes }: { source: Source; owner: ScriptOwner; bytes: PageBytes },
  gesture: Exclude<Gesture, { do: 'mark' }>,
): Promise<Recorded> {
  const { node } = gesture
  const at = scriptOf(source, owner).length
  if (node === undefined) return { step: { do: gesture.do }, at }
  if (gesture.do === 'extract') {
    const items = await pool.run('messages', { bytes, node, settings: settingsOf(source, now()) })
    return {
      step: typeof items === 'string' ? { element: items, do: 'extract' } : { do: 'extract', structure: { items } },
      at,
    }
  }
  const control = await pool.run('control', {
    bytes,
    encoding: source.encoding,
    node,
    isAwaited: gesture.do === 'wait',
  })
  if (gesture.do === 'type') return typed(source, owner, gesture, control)
  const step = { element: control.selector, do: gesture.do, ...(gesture.do === 'select' && { option: gesture.option }) }
  return { step, at, link: gesture.do === 'click' ? control.link : null }
}

/** The text with its login beginning at a page that the site gave. */
export function withLoginAt(text: string, address: string): Edit {
  const [url, path] = [inertAddress(cleanAddress(address)), ['login', 'url']]
  if (sourceOrThrow(text).login) return { text: withValue(text, path, url), path }
  return { text: withValue(text, ['login'], { url, loggedIn: FIRST_GUESS }), path }
}

export function withStep(text: string, owner: ScriptOwner, { step, at }: Recorded): Edit {
  const script = [...scriptOf(sourceOrThrow(text), owner)]
  script[at] = step
  return { text: withValue(text, scriptPathOf(owner), script), path: [...scriptPathOf(owner), at] }
}

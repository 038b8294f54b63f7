import type { ElementHandle } from 'playwright-core'
import { ProblemError } from '../../../shared/problem'
import type { ScriptStep } from '../../../shared/source/types'
import { expandSecrets } from '../secrets'
import type { LivePage } from './live-page'
import { secretAbroad, stepFault } from './problems'
import { SHORT_GRACE_MS, settle } from './settle'

const ELEMENT_GRACE_MS = 10_000
const UNCOVERING_MS = 2000
const TRIES = 3

/** Waits for a step's element. False if it is not there and need not be. */
export async function awaitElement(page: LivePage, step: ScriptStep, isOptional = step.optional): Promise<boolean> {
  const { element } = step
  if (element === undefined) return true
  const needsUse = step.do === 'click' || step.do === 'type' || step.do === 'select'
  let lack = ''
  async function isMet(selector: string): Promise<boolean> {
    const presence = await page.ask('presence', selector)
    if (presence === null)
      throw new ProblemError(
        stepFault('The browser does not know this selector.', 'Use plain CSS, without extensions such as :contains().'),
      )
    lack = presence === 'absent' ? 'Nothing on the page matches it.' : 'What it matches is hidden or disabled.'
    if (presence === 'absent' || (needsUse && presence === 'unusable')) return false
    lack = `It has no option “${step.option}”.`
    return step.option === undefined || (await page.ask('option', selector, step.option)) !== null
  }
  // The step before has left the page at rest.
  if (needsUse && (await isMet(element))) return true
  const graceMs = step.do === 'wait' ? page.timeoutMs : ELEMENT_GRACE_MS
  const settled = await settle(page, { isMet: () => isMet(element), graceMs: isOptional ? SHORT_GRACE_MS : graceMs })
  if (settled === 'met' || isOptional) return settled === 'met'
  const { outage, trouble } = page.relay
  throw new ProblemError(outage ?? stepFault(trouble ? `${lack} ${trouble.message}` : lack))
}

async function click(element: ElementHandle): Promise<void> {
  const isReachable = await element.click({ trial: true, timeout: UNCOVERING_MS }).then(
    () => true,
    () => false,
  )
  // A banner may lie over it, and would take a real click.
  await (isReachable ? element.click({ force: true, noWaitAfter: true, timeout: 0 }) : element.dispatchEvent('click'))
}

async function type(page: LivePage, element: ElementHandle, { text = '', enter }: ScriptStep): Promise<void> {
  const { secrets, startOrigins } = page.courier.access
  const typed = expandSecrets(text, secrets)
  // Asked while the element is in hand, so this is its own document's.
  const { origin } = new URL(page.url)
  if (typed !== text && !startOrigins.includes(origin)) throw new ProblemError(secretAbroad(origin))
  await element.fill(typed, { force: true, timeout: 0 })
  // A search that follows the typing listens for keys.
  await page.tab.page.keyboard.press(enter ? 'Enter' : 'End')
}

async function select(page: LivePage, element: ElementHandle, step: ScriptStep): Promise<void> {
  const value = await page.ask('option', step.element ?? '', step.option ?? '')
  await element.selectOption({ value: value ?? undefined }, { force: true, timeout: UNCOVERING_MS })
}

/** Clicks, types or selects. A page may draw an element anew just as it is taken hold of. */
export async function act(page: LivePage, step: ScriptStep): Promise<void> {
  for (let tries = 0; tries < TRIES; tries++) {
    await page.beginAction()
    try {
      const element = await page.element(step.element ?? '')
      if (!element) throw new Error('It has gone.')
      if (step.do === 'click') return await page.inTime(click(element))
      return await page.inTime(step.do === 'type' ? type(page, element, step) : select(page, element, step))
    } catch (error) {
      page.signal.throwIfAborted()
      // Playwright's own errors are not passed on, as they quote what was typed.
      if (error instanceof ProblemError) throw error
      await settle(page)
    }
  }
  const message = step.do === 'type' ? 'It does not take this text.' : 'It went away before it could be used.'
  throw new ProblemError(stepFault(message))
}

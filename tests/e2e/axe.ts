import axe from 'axe-core'
import type { Page } from 'playwright-core'

/** What axe finds against WCAG 2.2 AA in our own document, as `rule: element`. */
export async function faultsOfAccess(page: Page): Promise<string[]> {
  // Evaluated, since the page's policy allows no script of ours to be added.
  await page.evaluate(axe.source)
  await page.waitForFunction(() => !document.querySelector('[aria-busy="true"]:not([inert])'))
  // A colour that is on its way from the other scheme's is not one that anybody reads.
  await page.waitForFunction(() => !document.getAnimations().some((each) => each instanceof CSSTransition))
  const { violations } = await page.evaluate(() =>
    (window as any).axe.run({ iframes: false, runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'] }),
  )
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  )
}

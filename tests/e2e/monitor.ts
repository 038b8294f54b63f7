import type { openWorkbench } from './harness'

/** Goes to the Monitor, and names its parts. */
export async function showMonitor(ui: Awaited<ReturnType<typeof openWorkbench>>) {
  const { page } = ui
  const pane = (name: string) => page.getByRole('region', { name, exact: true })
  const tab = page.getByRole('navigation').getByRole('button', { name: /^Monitor/ })
  const rows = page.getByRole('grid', { name: 'Every source' }).getByRole('row')
  const concerns = pane('Needs attention').getByRole('row')
  await tab.click()
  return {
    count: tab.getByLabel(/attention$/),
    rows,
    concerns,
    attention: pane('Needs attention'),
    table: pane('All sources'),
    chart: pane('Items a day'),
    scans: pane('Scans'),
    details: pane('Source'),
    row: (text: string) => rows.filter({ hasText: text }),
    concern: (text: string) => concerns.filter({ hasText: text }),
    titles: () => rows.locator('[data-column="title"] > :first-child').allInnerTexts(),
    log: () => page.getByRole('list', { name: 'Log' }).innerText(),
  }
}

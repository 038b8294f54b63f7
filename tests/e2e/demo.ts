import type { Page } from 'playwright-core'

// The desktop test cannot run everywhere, so a Chromium test takes these same steps.

export const demoRow = (page: Page) =>
  page.getByRole('listbox', { name: 'Sources' }).getByRole('option').filter({ hasText: 'Harbour Gazette' })

export async function browseDemo(page: Page) {
  await demoRow(page).click()
  await page.getByRole('button', { name: 'Browse', exact: true }).click()
  await page.getByRole('listbox', { name: 'Items' }).getByText('Council backs a higher sea wall').waitFor()
}

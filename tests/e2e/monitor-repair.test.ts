import { expect, test } from 'vitest'
import { eventually, startFresh } from './harness'
import { showMonitor } from './monitor'

const LONG_MS = 240_000

test(
  'the demo site is redesigned, and its repair is announced, seen, undone and asked for again',
  async () => {
    const { feedwright, ui } = await startFresh()
    const { page, dialog } = ui
    const monitor = await showMonitor(ui)
    const stored = () => feedwright.lines('feed', 'demo')
    const rules = async () => (await feedwright.run('show', 'demo')).stdout
    await monitor.chart.getByText('Today: 30').waitFor()
    await monitor.attention.getByText('No source needs you').waitFor()
    const [before, oldRules] = [await stored(), await rules()]

    // Announced.
    await ui.button('Redesign it').click()
    await monitor.concern('Repaired').waitFor({ timeout: LONG_MS / 3 })
    await monitor.chart.getByText('Today: 32').waitFor()
    expect(await monitor.row('Harbour Gazette').innerText()).toContain('OK')
    expect(await monitor.count.innerText()).toBe('1')
    await eventually(monitor.log).toContain('The rules repaired themselves')

    // Every story keeps its id, though its address has moved, and the two new ones arrive.
    const after = await stored()
    const identities = (items) => items.map(({ id, title }) => ({ id, title }))
    expect(identities(after.slice(2))).toEqual(identities(before))
    expect(after[0]).toMatchObject({
      title: 'The Gazette has a new look, and the same opinions',
      link: expect.stringContaining('/stories/'),
      text: expect.stringContaining('Regular readers will have noticed'),
    })

    // Seen.
    await ui.button('Review').click()
    await dialog.locator('.editor.original').getByText('li.teaser').first().waitFor()
    await dialog.locator('.editor.modified .line-insert').first().waitFor()
    expect(await dialog.getByRole('list', { name: 'Findings' }).getByRole('listitem').count()).toBeGreaterThan(1)
    await page.getByRole('tab', { name: 'Items before and after' }).click()
    await dialog.getByRole('region', { name: 'The old rules' }).getByText('They find nothing').waitFor()
    await dialog.getByRole('region', { name: 'The new rules' }).getByText('/stories/').first().waitFor()

    // Undone, and not applied by itself again.
    await ui.button('Undo', dialog).click()
    await monitor.row('Broken').waitFor({ timeout: LONG_MS / 3 })
    expect(await rules()).toBe(oldRules)
    expect(identities(await stored())).toEqual(identities(after))

    // Asked for, applied and dismissed. The archive has grown, so the scan may have proposed slightly different rules.
    for (const dismiss of await ui.button('Dismiss', monitor.attention).all()) await dismiss.click()
    await ui.button('Look for a repair', monitor.attention).click()
    await ui.button('Apply', dialog).click({ timeout: LONG_MS / 3 })
    await ui.button('Dismiss', monitor.concern('Repaired')).click()
    await monitor.attention.getByText('No source needs you').waitFor()
    await monitor.row('OK').waitFor()
    expect(identities(await stored())).toEqual(identities(after))
  },
  LONG_MS,
)

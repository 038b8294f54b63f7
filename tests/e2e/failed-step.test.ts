import { expect, test } from 'vitest'
import { builtCommand } from '../support/cli'
import { listing, serveSite, sourceText } from '../support/engine'
import { addSource, eventually, openWorkbench } from './harness'
import { showMonitor } from './monitor'

const LONG_MS = 300_000

test(
  'a failed step’s screenshot is named by the command, and shown in the page view, in Browse and in the Monitor',
  async () => {
    const feedwright = builtCommand()
    const site = await serveSite({
      '/': `<h1>Harbour board</h1>${listing(['/ferry', 'Ferry'])}<button disabled>More</button>`,
    })
    const script = [{ element: 'button', do: 'type', text: 'tides' }]
    await addSource(feedwright, 'board', sourceText(site.origin, { script, path: ['/'] }))
    expect((await feedwright.run('scan')).stderr).toMatch(/Step 1 of the script, type “button”.* Screenshot: \S+\.png/)

    const ui = await openWorkbench((await feedwright.serve('--port', '0')).address)
    async function expectPictureIn(pane) {
      await ui
        .button('Show screenshot', pane)
        .first()
        .click({ timeout: LONG_MS / 3 })
      await eventually(() => ui.dialog.getByAltText(/step failed/).evaluate((image) => image.naturalWidth)).toBe(1280)
      await ui.page.keyboard.press('Escape')
      await ui.dialog.waitFor({ state: 'detached' })
    }
    await ui.choose('board')
    await expectPictureIn(ui.output)
    await ui.address.fill(site.origin)
    await ui.page.keyboard.press('Enter')
    await expectPictureIn(ui.output)
    await ui.button('Browse').click()
    await ui.page.getByLabel('Browse status').waitFor()
    await expectPictureIn(ui.output)
    const monitor = await showMonitor(ui)
    await monitor.row('board').click()
    await expectPictureIn(ui.page)
  },
  LONG_MS,
)

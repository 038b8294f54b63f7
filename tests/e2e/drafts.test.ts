import { expect, test } from 'vitest'
import { addSource, eventually, gazetteSource, openWorkbench, startWithGazette } from './harness'

test('drafts survive a switch, a reload and a restart, and each source has its own undo', async () => {
  const { origin, feedwright, server, ui } = await startWithGazette()
  await ui.typeInTitle('X')
  await ui.startByHand(origin)
  // The editor takes keys as soon as it shows the new id, however slow the server is.
  const releasePulse = await ui.holdCalls('pulse')
  await ui.changeId('fresh')
  await eventually(ui.savedState).toBe('never saved')
  await ui.typeInTitle('Y')
  await ui.line('title: 127.0.0.1Y').waitFor()
  releasePulse()
  await ui.button('Source actions').press('Enter')
  await eventually(() => ui.page.locator('[role="menuitem"]:focus').allInnerTexts()).toEqual(['Rename…'])
  await ui.page.keyboard.press('Escape')

  await ui.choose('gazette')
  await ui.line('title: GazetteX').waitFor()
  await ui.page.keyboard.press('ControlOrMeta+4')
  await ui.page.keyboard.press('ControlOrMeta+Z')
  await eventually(ui.savedState).toBe('saved, revision 1')

  await ui.typeInTitle('Z')
  await ui.page.reload()
  await ui.line('title: GazetteZ').waitFor()

  await eventually(() => ui.page.evaluate(() => Object.keys(localStorage).join())).not.toContain('unsent-draft')
  await server.kill()
  const next = await openWorkbench((await feedwright.serve('--port', '0')).address)
  await eventually(() => next.sources.getByText('draft', { exact: true }).count()).toBe(2)
  await next.choose('fresh')
  await next.line('title: 127.0.0.1Y').waitFor()
  await next.choose('gazette')
  await next.line('title: GazetteZ').waitFor()
  await next.button('Discard the draft').click()
  await eventually(next.savedState).toBe('saved, revision 1')
  expect(await next.line('GazetteZ').count()).toBe(0)
})

test('what is typed while the server is gone is there when it is back', async () => {
  const { feedwright, server, ui } = await startWithGazette()
  expect(ui.page.url()).not.toContain('token')
  await server.kill()
  await ui.page.getByText('Feedwright is not answering.').first().waitFor()
  await ui.typeInTitle(' offline')

  const restarted = await feedwright.serve('--port', server.port)
  await ui.page.getByText('This window is not signed in').first().waitFor()
  await ui.page.reload()
  await ui.page.getByText('This window is not signed in').waitFor()
  await ui.page.goto(restarted.address)
  await ui.line('title: Gazette offline').waitFor()
  await ui.page.keyboard.press('ControlOrMeta+S')
  await eventually(ui.savedState).toBe('saved, revision 2')
  expect((await feedwright.run('show', 'gazette')).stdout).toContain('title: Gazette offline')
})

test('a Save from an older revision shows the diff first, and any revision can be restored', async () => {
  const { origin, feedwright, ui } = await startWithGazette()
  await ui.typeInTitle(' mine')
  await addSource(feedwright, 'gazette', gazetteSource(origin, 'Theirs'))
  await ui.button('Save').click()
  await ui.dialog.getByText('title: Theirs').waitFor()
  await ui.dialog.getByText('title: Gazette mine').waitFor()
  expect((await feedwright.run('show', 'gazette')).stdout).toContain('title: Theirs')

  await ui.button('Save my draft over it').click()
  await eventually(ui.savedState).toBe('saved, revision 3')
  expect((await feedwright.run('show', 'gazette')).stdout).toContain('title: Gazette mine')

  await ui.button('Revisions').click()
  await ui.button('Restore revision 2').click()
  await eventually(ui.savedState).toBe('saved, revision 4')
  await ui.line('title: Theirs').waitFor()
})

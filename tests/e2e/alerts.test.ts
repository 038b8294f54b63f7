import { expect, test } from 'vitest'
import { startMailServer, startWebhook } from '../support/receivers'
import { startArchive } from './archive'
import { faultsOfAccess } from './axe'
import { eventually } from './harness'

test('a search is saved, its next match is told on every channel, and the notice opens it', async () => {
  const [{ ui, archive, sources, feedwright }, hook, smtp] = await Promise.all([
    startArchive(),
    startWebhook(),
    startMailServer(),
  ])
  const { page, dialog, button } = ui
  const sidebar = page.getByRole('group', { name: 'Saved searches' })
  await page.context().grantPermissions(['notifications', 'clipboard-read', 'clipboard-write'])
  await page.evaluate(() => {
    const shown = Object.assign(window, { shown: [] }).shown
    window.Notification = class extends Notification {
      constructor(title, options) {
        super(title, options)
        shown.push(title)
      }
    }
  })

  await button('Alerts').click()
  await dialog.getByText('No alerts yet').waitFor()
  await dialog.getByRole('tab', { name: 'Mail server' }).click()
  await dialog.getByLabel('SMTP server').fill(smtp.server.host)
  await dialog.getByLabel('Security').selectOption('None')
  await dialog.getByLabel('Port').fill(String(smtp.server.port))
  await dialog.getByLabel('User').fill('desk')
  await dialog.getByLabel('Password').fill('wrong')
  await dialog.getByLabel('Sender’s address').fill(smtp.server.from)
  await dialog.getByLabel('Save, and try it on').fill('ann@gazette.test')
  await button('Send a test: email').click()
  await dialog.getByText('refused the login').waitFor()
  await dialog.getByLabel('Password').fill('pa55-word')
  await button('Send a test: email').click()
  await button('Sent: email').waitFor()
  expect(await faultsOfAccess(page)).toEqual([])
  await page.keyboard.press('Escape')

  await archive.box.fill('ferries')
  await eventually(archive.total).toBe('4 items')
  await archive.facet('Tags', 'local').click()
  await button('Save search').click()
  await page.keyboard.type('Boats')
  await button('Add a webhook').click()
  await page.keyboard.type(hook.url)
  await button('Add an e-mail address').click()
  await page.keyboard.type('ann@gazette.test')
  expect(await faultsOfAccess(page)).toEqual([])
  await page.keyboard.press('Enter')
  await button('Saved').waitFor()

  hook.answer = 503
  await button('All items').click()
  sources.courier.entries.push([0, 'Ferry talks &lt;b&gt;begin', '<p>Both sides met at the quay.</p>'])
  feedwright.start('scan', 'courier')
  const title = 'Boats: Ferry talks <b>begin'
  await page.locator('.alert-toast', { hasText: title }).click({ timeout: 60_000 })
  await eventually(archive.reading).toBe('Ferry talks <b>begin')
  expect(await page.evaluate(() => window.shown)).toEqual([title])
  await eventually(() => smtp.mails.map(({ subject }) => subject)).toEqual(['A test from Feedwright', title])

  await button('1 alert not delivered', sidebar).click()
  await dialog.getByText('answered HTTP 503').waitFor()
  expect(await dialog.innerText()).not.toContain('s3cret')
  expect(await faultsOfAccess(page)).toEqual([])
  // The button must stay, even if the server’s own retry comes first.
  const release = await ui.holdCalls('listDeliveries')
  hook.answer = 200
  await button('Try again now').click()
  release()
  await sidebar.getByText('not delivered').waitFor({ state: 'detached' })
  expect(hook.taken).toMatchObject([{ subject: title }])
  await page.keyboard.press('Escape')

  // As the desktop shell does when its notification is clicked.
  await page.evaluate(() => Object.assign(location, { hash: `open=${encodeURIComponent('{"search":1}')}` }) && null)
  await eventually(() => archive.box.inputValue()).toBe('ferries')
  await ui.pick('More for Boats', 'JSON Feed')
  await eventually(ui.clipboard).toMatch(/\/json$/)
  const feed = await (await fetch(await ui.clipboard())).json()
  expect([feed.items.length, feed.items[0].title]).toEqual([4, 'Ferry talks <b>begin'])

  await ui.pick('More for Boats', 'Remove…')
  await button('Remove', dialog).click()
  await button('Save search').waitFor()
}, 180_000)

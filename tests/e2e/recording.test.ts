import { text } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { DEMO_MEMBER } from '../../src/main/demo/neighbours/forum'
import { sourceOrThrow } from '../../src/shared/source/read'
import { builtCommand } from '../support/cli'
import { serveSite } from '../support/engine'
import { addSource, eventually, openWorkbench, startNewspaper } from './harness'

const SLOW = { timeout: 300_000 }

const forumSource = (origin: string) => `title: Forum
configurators:
  # The members' threads
  - path:
      - ${origin}/forum/
      - css: .thread
        entry: { title: h2 }
    structure: { items: .post, link: .permalink, content: .text, next: 'a[rel=next]' }
`

async function startWith(source: string) {
  const feedwright = builtCommand()
  await addSource(feedwright, 'site', source)
  const { child, kill } = feedwright.start('serve', '--port', '0')
  const log = text(child.stderr)
  const address = await new Promise<string>((resolve) => child.stdout.once('data', (line) => resolve(`${line}`.trim())))
  const ui = await openWorkbench(address)
  await ui.choose('site')
  const { origin, hash } = new URL(address)
  async function api(name: string, input = {}) {
    const headers = { authorization: `Bearer ${hash.replace('#token=', '')}` }
    return (await fetch(`${origin}/api/${name}`, { method: 'POST', headers, body: JSON.stringify(input) })).json()
  }
  const draft = async () => sourceOrThrow((await api('listDrafts'))[0]?.text ?? source)
  const status = () => ui.page.getByLabel('Last step').innerText()
  const stop = async () => {
    await kill()
    return log
  }
  return { feedwright, ui, api, draft, status, stop }
}

test('records the forum’s login, saves it, and scans the members’ posts', SLOW, async () => {
  const origin = await startNewspaper()
  const { feedwright, ui, api, draft, status, stop } = await startWith(forumSource(origin))
  const { keyboard } = ui.page
  await ui.rendered.getByText('Members only').waitFor()
  await ui.button('Record the login').click()
  await eventually(status).toContain('Log in as you always do')
  await ui.rendered.getByLabel('Name').click()
  await ui.dialog.getByLabel('Name', { exact: true }).fill(DEMO_MEMBER.name)
  await keyboard.press('Enter')
  await ui.dialog.getByLabel('Password', { exact: true }).fill(DEMO_MEMBER.password)
  await keyboard.press('Enter')
  await eventually(status).toContain('Logged in.')

  await ui.button('Pick another…').click()
  await ui.rendered.getByText('Log out').click()
  await eventually(status).toContain('Logged in.')
  await eventually(async () => (await draft()).login).toEqual({
    url: `${origin}/forum/login`,
    loggedIn: 'a[href*=logout]',
    script: [
      { element: 'input[name=username]', do: 'type', text: DEMO_MEMBER.name },
      { element: 'input[name=password]', do: 'type', text: '${PASSWORD}', enter: true },
    ],
  })
  const drafts = await api('listDrafts')
  await ui.button('Done').click()
  await ui.rendered.getByText('Log out').waitFor()

  await ui.button('Save').click()
  const items = () => api('listItems', { id: 'site', limit: 500 })
  await eventually(async () => (await items()).length).toBeGreaterThan(4)
  const links = async () => (await items()).map(({ link }) => link)
  const found = await links()
  for (const link of found) expect(link).toContain('/forum/thread/')

  // With its cookies gone, a scan has only the recorded script to get in by.
  await feedwright.run('cookies', 'clear', 'site')
  expect(await feedwright.run('scan', 'site')).toMatchObject({ code: 0 })
  expect(await feedwright.lines('status')).toContainEqual(expect.objectContaining({ id: 'site', state: 'ok' }))
  expect(await links()).toEqual(expect.arrayContaining(found))

  const kept = [
    await api('listRevisions', { id: 'site' }),
    await api('exportSources'),
    await api('listLog', { id: 'site' }),
  ]
  const written = JSON.stringify([drafts, kept, await ui.page.evaluate(() => ({ ...localStorage })), await stop()])
  expect(written).toContain('The members')
  expect(written).toContain('scanned')
  expect(written).toContain('Revision 2 was saved')
  expect(written).not.toContain(DEMO_MEMBER.password)
})

const FEED = `<select aria-label=Order><option>Oldest<option>Newest</select> <button class=more>More</button><ul></ul>
<script>
  const add = () => document.querySelector('ul').insertAdjacentHTML('beforeend', '<li>Post ' + ++count)
  let count = 0
  add()
  document.querySelector('.more').onclick = () => count < 4 && add()
</script>`

test('turns the browser on, records a script, repeats a step and undoes it', SLOW, async () => {
  const { origin } = await serveSite({ '/': FEED })
  const { ui, draft, status } = await startWith(
    `configurators:\n  - path: [${origin}/]\n    structure: { items: li }\n`,
  )
  const script = async () => (await draft()).configurators[0].script
  const posts = () => ui.rendered.locator('li').count()
  await ui.button('Turn the browser on').click()
  await eventually(posts).toBe(1)

  await ui.page.keyboard.press('Alt+C')
  await eventually(status).toContain('Each action becomes a step')
  await ui.rendered.getByLabel('Order').click()
  await ui.dialog.getByLabel('Order').selectOption('Newest')
  await ui.button('Select').click()
  await eventually(status).toContain('Step 1')
  await eventually(() => ui.rendered.getByLabel('Order').inputValue()).toBe('Newest')
  await ui.rendered.getByText('More').click()
  await eventually(posts).toBe(2)
  await ui.page.getByLabel('Repeat until nothing new').click()
  await eventually(posts).toBe(4)
  await eventually(script).toMatchObject([{ option: 'Newest' }, { element: 'button.more', do: 'click', repeat: true }])

  await ui.button('Undo').click()
  await eventually(posts).toBe(2)
  await ui.button('Done').waitFor()
  await ui.page.keyboard.press('Escape')
  await ui.button('Mark').waitFor()
  await eventually(() => ui.countOn('items: li')).toContain('2')
})

test('pasted cookies log a source in, and give it its loggedIn', SLOW, async () => {
  const origin = await startNewspaper()
  const [, token = ''] = /name="token" value="(.*?)"/.exec(await (await fetch(`${origin}/forum/login`)).text()) ?? []
  const body = new URLSearchParams({ token, username: DEMO_MEMBER.name, password: DEMO_MEMBER.password })
  const { headers } = await fetch(`${origin}/forum/login`, { method: 'POST', body, redirect: 'manual' })
  const { ui, draft } = await startWith(forumSource(origin))
  await ui.button('Cookies').click()
  await ui.dialog.getByLabel('Paste it here').fill('hunter2')
  await ui.button('Use these').click()
  await ui.dialog.getByText('No cookie was found').waitFor()
  await ui.dialog
    .getByLabel('Paste it here')
    .fill(`curl '${origin}/forum/' -b '${headers.get('set-cookie')?.split(';')[0]}'`)
  await ui.button('Use these').click()
  await ui.rendered.getByText('Log out').waitFor()
  await eventually(async () => (await draft()).login).toEqual({ loggedIn: 'a[href*=logout]' })
})

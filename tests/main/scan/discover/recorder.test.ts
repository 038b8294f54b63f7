import { expect, onTestFinished, test } from 'vitest'
import { Page } from '../../../../src/main/page/page'
import { matcher } from '../../../../src/main/page/select'
import { bindingOf } from '../../../../src/main/scan/access'
import { Inspector } from '../../../../src/main/scan/discover/inspector'
import { Recorder } from '../../../../src/main/scan/discover/recorder'
import { sourceOrThrow } from '../../../../src/shared/source/read'
import { serveSite, testEngine } from '../../../support/engine'
import { PASSWORD, startClub } from '../login/club'

const SLOW = { timeout: 180_000 }

/** Acts on the page as the window does, and keeps the file. */
async function recordOn(url, owner, idleMs?) {
  const engine = await testEngine()
  const tabs = { open: 0 }
  const { openTab } = engine.web
  engine.web.openTab = async (...input) => {
    const tab = await openTab(...input)
    tabs.open++
    return { ...tab, close: () => tab.close().then(() => void tabs.open--) }
  }
  const recorder = new Recorder(engine, new Inspector(engine), idleMs)
  onTestFinished(() => recorder.stop())
  const request = {
    id: 'site',
    take: 'one',
    owner,
    url,
    text: `# Mine\nconfigurators:\n  - path:\n      - ${url}\n      - css: li a\n`,
  }
  let played = await recorder.replay(request)
  const html = () => Buffer.from(played.page.download.body).toString()
  return {
    engine,
    tabs,
    recorder,
    request,
    html,
    source: () => sourceOrThrow(request.text),
    async replay() {
      played = await recorder.replay(request)
      return played
    },
    async act(selector, gesture) {
      const page = new Page(url, html().replace('\ufeff', ''))
      const node = selector ? page.tree.elements.findIndex(matcher(page, selector)) : undefined
      played = await recorder.record(request, played.page.key, { ...gesture, node })
      request.text = played.edit?.text ?? request.text
      return played
    },
  }
}

const typing = (text, more = {}) => ({ do: 'type', text, isSecret: false, enter: false, ...more })

test('records a login, with a wrong password corrected and a mark found', SLOW, async () => {
  const club = await startClub()
  club.pages['/'] += '<a id=enter href=/login>Log in</a>'
  const { act, engine, request, source } = await recordOn(`${club.origin}/`, 'login')
  await act('#enter', { do: 'click' })
  await act('[name=user]', typing('ann', { isSecret: true }))
  expect(await act('[name=pass]', typing('low water 3', { enter: true }))).toMatchObject({
    check: { outcome: 'missed' },
  })
  expect(await act('[name=pass]', typing(PASSWORD, { enter: true }))).toMatchObject({
    check: { outcome: 'sound', pageCount: 3 },
  })
  await expect(act('li a', { do: 'mark' })).rejects.toThrow('guests too')

  expect(source().login).toEqual({
    url: `${club.origin}/login`,
    loggedIn: 'a[href*=logout]',
    script: [
      { element: 'input[name=user]', do: 'type', text: '${USER}' },
      { element: 'input[name=pass]', do: 'type', text: '${PASSWORD}', enter: true },
    ],
  })
  expect(request.text).toContain('# Mine')
  expect(request.text).toContain(
    "  script:\n    - { element: 'input[name=user]', do: type, text: '${USER}' }\n    - { el",
  )
  expect(club.attempts).toEqual(['low water 3', PASSWORD])
  const binding = bindingOf(source())
  expect(engine.store.secrets.of('site', binding)).toEqual({ USER: 'ann', PASSWORD })
  expect(engine.store.logins.of('site', binding)).toMatchObject({ cookies: [{ key: 'sid', value: 'member2' }] })
})

const SHOP = `<select name=sort><option>Oldest<option value=n>Newest</select><input type=checkbox name=sale>
<button class=more onclick="list.append(list.childNodes.length + ';')">More</button><button hidden>Ghost</button><p id=list></p>
<div class=offer><b>Rope</b> 4</div><div class=offer><b>Chain</b> 9</div>`

test('records steps, follows an undo, writes no step that fails, and closes its tab', SLOW, async () => {
  const site = await serveSite({ '/': SHOP })
  const { act, replay, html, request, source, recorder, tabs } = await recordOn(`${site.origin}/`, 0)
  await act('select', { do: 'select', option: 'Newest' })
  await act('input', { do: 'click' })
  await act('.more', { do: 'click' })
  const before = request.text
  await act('.more', { do: 'click' })
  expect(html()).toContain('0;1;')
  expect(site.requests.filter((path) => path === '/')).toHaveLength(1)

  request.text = before
  await replay()
  expect(html()).toContain('>0;<')
  await expect(act('[hidden]', { do: 'click' })).rejects.toThrow('hidden')
  await act('.offer b', { do: 'extract' })
  expect(source().configurators[0].script).toEqual([
    { element: 'select[name=sort]', do: 'select', option: 'Newest' },
    { element: 'input[name=sale]', do: 'click' },
    { element: 'button.more', do: 'click' },
    { element: expect.stringMatching(/\.offer$/), do: 'extract' },
  ])
  expect(tabs.open).toBe(1)
  await recorder.stop('one')
  expect(tabs.open).toBe(0)
})

test('an idle tab is closed, and the next gesture goes on where it was', SLOW, async () => {
  const site = await serveSite({ '/': SHOP })
  const { act, html, tabs } = await recordOn(`${site.origin}/`, 0, 50)
  await act('.more', { do: 'click' })
  await expect.poll(() => tabs.open, { timeout: 60_000 }).toBe(0)
  await act('.more', { do: 'click' })
  expect(html()).toContain('0;1;')
})

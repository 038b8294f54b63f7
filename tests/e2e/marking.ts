import { expect } from 'vitest'
import { sourceOrThrow } from '../../src/shared/source/read'
import { builtCommand } from '../support/cli'
import { serve } from '../support/serve'
import { addSource, eventually, openWorkbench } from './harness'

/** Serves pages by their paths. */
export const servePages = (pages) =>
  serve((request, response) => {
    const body = pages[request.url]
    response.writeHead(body ? 200 : 404, { 'content-type': 'text/html; charset=utf-8' })
    response.end(`<!doctype html><html lang="en"><body style="font: 15px sans-serif">${body ?? 'Not found'}`)
  })

/** The workbench on a saved source, in Mark mode. */
export async function startMarking(text: string) {
  const feedwright = builtCommand()
  await addSource(feedwright, 'site', text)
  const ui = markingOf(await openWorkbench((await feedwright.serve('--port', '0')).address))
  await ui.choose('site')
  await ui.button('Mark').click()
  return ui
}

export function markingOf(ui: Awaited<ReturnType<typeof openWorkbench>>) {
  const { page, output, rendered, button } = ui
  const menu = page.getByRole('dialog', { name: 'Mark' })
  const menuReady = () => menu.locator('form[aria-busy="false"]').waitFor()
  const located = (target) => (typeof target === 'string' ? rendered.locator(target).first() : target)

  /** The open source as the server has it, once the window has sent its last edit. */
  const text = () =>
    page.evaluate(async () => {
      const headers = { authorization: `Bearer ${sessionStorage.token}`, 'content-type': 'application/json' }
      const call = async (name, body) => (await fetch(`/api/${name}`, { method: 'POST', headers, body })).json()
      const [draft] = await call('listDrafts', '{}')
      return (draft ?? (await call('getSource', '{"id":"site"}'))).text
    })

  /** Runs `action`, and waits until the mark that it makes has been written. */
  async function taught(action: () => Promise<unknown>) {
    const [response] = await Promise.all([page.waitForResponse('**/api/teach'), action()])
    const answer = await response.json()
    expect(answer.problem).toBeUndefined()
    await eventually(text).toBe(answer.text)
    return answer
  }

  /** Clicks where the element is, whatever lies over it. */
  async function click(target, options = {}) {
    await output.locator('.outlines').waitFor()
    await located(target).click({ force: true, ...options })
  }

  async function point(target, options = {}) {
    await click(target, options)
    await menuReady()
  }

  return {
    ...ui,
    menu,
    menuReady,
    text,
    taught,
    click,
    point,
    configured: async () => sourceOrThrow(await text()).configurators[0],
    /** The names on the part of the page that is in sight. */
    labels: () => output.locator('.outline:not([data-kind="pointer"])').allInnerTexts(),
    outlined: () => output.locator('.outline[data-kind="pointer"]').innerText(),
    press: (name: string | RegExp) => taught(() => button(name, menu).click()),

    async inMenu(name: string) {
      await button(name, menu).click()
      await menuReady()
    },

    async openAddress(url: string) {
      await ui.address.fill(url)
      await page.keyboard.press('Enter')
      await output.locator('header').getByText(url.replace('http://', ''), { exact: true }).waitFor()
    },

    async exportCsv() {
      const { content } = await ui.download(() => button('Export CSV').click())
      return content.toString()
    },
  }
}

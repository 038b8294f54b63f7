import { expect, test } from 'vitest'
import { builtCommand } from '../../support/cli'
import { serveSite, sourceText } from '../../support/engine'
import { NEW, OLD, pagesOf, RULES, stories, story } from '../scan/repair/gazette'

async function redesigned() {
  const pages = pagesOf(OLD, stories(1, 8))
  const [site, command] = [await serveSite(pages), builtCommand()]
  await command.run('add', command.file('site.json', sourceText(site.origin, RULES)))
  await command.run('scan')
  const sound = await command.run('repair', 'site')
  Object.assign(pages, pagesOf(NEW, stories(1, 9)))
  return { ...command, sound, shown: async () => (await command.run('show', 'site')).stdout }
}

test('repair shows a diff and a preview, changes nothing until --apply, and --undo goes back', async () => {
  const { run, lines, sound, shown } = await redesigned()
  expect(sound).toMatchObject({ code: 1, stderr: expect.stringContaining('No other rules') })
  const text = await shown()

  const { stdout, code } = await run('repair', 'site')
  expect(code).toBe(0)
  expect(stdout).toMatch(/^-.*li\.teaser.*\n(?:.*\n)*\+.*\.headline/m)
  expect(stdout).toContain(`The old rules give:\n  nothing\n\nThe new rules give:\n  2026-01-22  ${story(9).title}`)
  expect(await shown()).toBe(text)

  const [{ status, after }] = await lines('repair', 'site', '--apply')
  expect([status, await shown()]).toEqual(['applied', after])
  expect(await lines('scan')).toMatchObject([{ state: 'ok', added: 1 }])

  expect((await run('repair', 'site', '--undo')).code).toBe(0)
  expect(await shown()).toBe(text)
  expect((await run('repair', 'site', '--undo')).stderr).toContain('no applied repair')
}, 120_000)

test('scan repairs, says so, and goes on with the new rules', async () => {
  const { run } = await redesigned()
  const { stdout, stderr } = await run('scan')
  expect(stdout).toContain('site: ok, 1 new')
  expect(stderr).toContain('the rules repaired themselves as revision 2')
}, 120_000)

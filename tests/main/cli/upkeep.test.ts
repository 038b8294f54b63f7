import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { databaseFile } from '../../../src/main/store/folder'
import { connect } from '../../../src/main/store/sqlite'
import { builtCommand } from '../../support/cli'
import { article, following, listing, serveSite, sourceText } from '../../support/engine'

async function scanned() {
  const cli = builtCommand()
  const { origin } = await serveSite({ '/': listing('/a'), '/a': article('Tides') })
  await cli.run('add', cli.file('site.yaml', sourceText(origin, following())))
  await cli.run('scan')
  return cli
}

test('backup writes over nothing unasked, and never over the database', async () => {
  const cli = await scanned()
  const refusal = (words) => ({ code: 2, stderr: expect.stringContaining(words) })
  expect(await cli.run('backup', cli.file('notes.txt', 'mine'))).toMatchObject(refusal('--replace'))
  expect(readFileSync(join(cli.folder, 'notes.txt'), 'utf8')).toBe('mine')
  expect(await cli.run('backup', databaseFile(cli.dataFolder), '--replace')).toMatchObject(refusal('in use'))
  expect((await cli.run('backup', 'notes.txt/copy.db')).stderr).toContain('could not be written')
  expect(await cli.run('backup', '.')).toMatchObject(refusal('is a folder'))
  expect(await cli.run('backup', 'notes.txt', '--replace')).toMatchObject({ code: 0 })
  expect(readFileSync(join(cli.folder, 'notes.txt'), 'latin1')).toMatch(/^SQLite format 3/)

  const empty = builtCommand()
  expect(await empty.run('backup', 'copy.db')).toMatchObject(refusal('holds no Feedwright data'))
  expect(existsSync(empty.dataFolder)).toBe(false)
})

test('retention is off at first, and purges nothing stored without a second word', async () => {
  const cli = await scanned()
  connect(databaseFile(cli.dataFolder)).exec('UPDATE items SET first_seen_ms = 0').close()
  expect((await cli.run('retention', '6m')).stderr).toContain('not a number of days or weeks')
  expect(await cli.run('retention', '90d')).toMatchObject({ code: 2, stderr: expect.stringContaining('1 stored item') })
  expect((await cli.run('retention')).stdout).toBe('Items are kept for ever.\n')
  expect(await cli.lines('feed')).toHaveLength(1)
  expect((await cli.run('retention', '2 Weeks', '--yes')).stdout).toMatch(/kept for 14 days.*\nPurged 1 item/)
  expect(await cli.lines('feed')).toEqual([])
  expect((await cli.run('retention', 'off')).stdout).toBe('Items are kept for ever.\n')
})

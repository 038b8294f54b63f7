import { createInterface } from 'node:readline/promises'
import { Writable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { decodeBuffer } from 'encoding-sniffer'
import { sourceOrThrow } from '../../shared/source/read'
import { findSource, setSecret } from '../scan/sources/catalogue'
import { type Globals, withEngine } from './data'
import { say } from './output'

async function askUnseen(name: string): Promise<string> {
  process.stderr.write(`${name} (not shown as you type): `)
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() })
  const terminal = createInterface({ input: process.stdin, output: nowhere, terminal: true })
  try {
    return await terminal.question('')
  } finally {
    terminal.close()
    process.stderr.write('\n')
  }
}

/** From stdin, or from the terminal without showing it. */
export const readSecret = async (name: string): Promise<string> =>
  process.stdin.isTTY ? askUnseen(name) : decodeBuffer(await buffer(process.stdin), { userEncoding: 'utf-8' })

export function run(id: string, name: string, options: Globals): Promise<void> {
  return withEngine(options, async ({ store }) => {
    const stored = findSource(store, id)
    const value = await readSecret(name)
    setSecret(store, stored.id, sourceOrThrow(stored.text), name, value)
    say(`${stored.id}: ${name} is set`)
  })
}

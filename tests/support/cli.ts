import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'
import { scratchFolder } from './engine'

export const CLI = resolve(process.env.FEEDWRIGHT_BUILD ?? 'out', 'main/cli.js')

/** The built command, on a data folder that lasts as long as the test. */
export function builtCommand(cli = CLI) {
  const folder = scratchFolder()
  const dataFolder = join(folder, 'data')

  function start(...args) {
    const child = spawn(process.execPath, [cli, '--data', dataFolder, '--delay', '0', ...args], { cwd: folder })
    const exited = once(child, 'close').then(([code]) => code)
    const kill = (signal = 'SIGKILL') => {
      child.kill(signal)
      return exited
    }
    onTestFinished(() => kill())
    return { child, exited, kill }
  }

  async function runWith(input, ...args) {
    const { child, exited } = start(...args)
    child.stdin.end(input)
    const [stdout, stderr, code] = await Promise.all([text(child.stdout), text(child.stderr), exited])
    return { stdout, stderr, code }
  }
  const run = (...args) => runWith('', ...args)

  async function lines(...args) {
    const { stdout } = await run(...args, '--format', 'jsonl')
    return stdout
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line))
  }

  function file(name, content) {
    writeFileSync(join(folder, name), content)
    return name
  }

  async function serve(...args) {
    const { child, kill } = start('serve', ...args)
    child.stderr.resume()
    for await (const address of createInterface(child.stdout)) return { address, port: new URL(address).port, kill }
    throw new Error(`${cli} serve printed no address. Run npm run build first.`)
  }

  return { folder, dataFolder, start, run, runWith, lines, file, serve }
}

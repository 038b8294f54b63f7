import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { Redis } from 'ioredis'
import { onTestFinished } from 'vitest'
import { findRedis, HOW_TO_GET_REDIS } from '../../scripts/lib/redis.js'
import { scratchFolder } from './engine'

// An address of its own, so that nothing else takes its port while it is down.
const newHost = () => `127.${1 + (process.pid % 250)}.${1 + Math.floor(Math.random() * 250)}.1`

/** A Redis on loopback that lasts as long as the test. It saves only when told to. */
export async function testRedis({ password = '', isStarted = true } = {}) {
  const program = await findRedis()
  if (!program) throw new Error(HOW_TO_GET_REDIS)
  const [folder, host] = [scratchFolder(), process.platform === 'linux' ? newHost() : '127.0.0.1']
  const probe = createServer().listen(0, host)
  await once(probe, 'listening')
  const { port } = probe.address()
  await once(probe.close(), 'close')
  let child
  let exited

  async function start() {
    const settings = {
      bind: host,
      port,
      dir: folder,
      save: '',
      requirepass: password,
      rdbcompression: 'no',
      'protected-mode': 'no',
    }
    child = spawn(
      program,
      Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]),
    )
    exited = once(child, 'close')
    for await (const line of createInterface(child.stdout)) {
      if (/Ready to accept/.test(line)) return void child.stdout.resume()
    }
    throw new Error('redis-server did not start.')
  }

  async function kill() {
    child?.kill('SIGKILL')
    await exited
  }

  async function command(...words) {
    const client = new Redis({ host, port, password })
    return client.call(...words).finally(() => client.disconnect())
  }

  onTestFinished(kill)
  if (isStarted) await start()
  return {
    url: `redis://${host}:${port}`,
    start,
    kill,
    command,
    /** All that it holds, as it would write it to disk. */
    async contents() {
      await command('SAVE')
      return readFileSync(join(folder, 'dump.rdb'), 'latin1')
    },
  }
}

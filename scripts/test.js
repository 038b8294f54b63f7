import { join } from 'node:path'
import { buildIfStale } from './lib/build.js'
import { findChromium, HOW_TO_GET_CHROMIUM, installChromium } from './lib/chromium.js'
import { install } from './lib/install.js'
import { findRedis, HOW_TO_GET_REDIS, installRedis } from './lib/redis.js'
import { fail, handOver, ROOT, shell } from './lib/run.js'

install()

if (!shell('npm run --silent lint')) fail('Lint failed. "npm run format" mends what can be mended by itself.')
if (!shell('npm run --silent types')) fail('The type check failed.')

buildIfStale()

const chromium = (await findChromium().catch((error) => fail(error.message))) ?? (await installChromium())
if (!chromium) fail(HOW_TO_GET_CHROMIUM)
if (!((await findRedis()) ?? (await installRedis()))) fail(HOW_TO_GET_REDIS)

const vitest = [join(ROOT, 'node_modules', 'vitest', 'vitest.mjs'), 'run', ...process.argv.slice(2)]
process.exitCode = (await handOver(process.execPath, vitest, { cwd: ROOT })).exitCode

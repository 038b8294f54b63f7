import { createRequire } from 'node:module'
import type BetterSqlite from 'better-sqlite3'
import { messageOf, ProblemError } from '../../shared/problem'

// Version 13 needs no rebuild for Electron, but crashes where N-API is older than 10, as on Node 20.
const IS_PREBUILT = Number(process.versions.napi) >= 10

const HOW_TO_INSTALL = 'Install Feedwright again. SQLite comes built for Linux, macOS and Windows, on x64 and arm64.'
const HOW_TO_COMPILE =
  'Use Node 22.14 or newer, for which it comes built. For this Node it is compiled while Feedwright is installed: ' +
  'get Python, make and a C++ compiler, then install Feedwright anew and let npm run the script of better-sqlite3.'

export function loadDriver(): typeof BetterSqlite {
  try {
    const Driver: typeof BetterSqlite = createRequire(import.meta.url)(
      IS_PREBUILT ? 'better-sqlite3' : 'better-sqlite3-node20',
    )
    // Its native part is loaded by the first connection.
    new Driver(':memory:').close()
    return Driver
  } catch (error) {
    const cause = messageOf(error).replace(/(?:\.? Tried:|\.?\n).*/s, '')
    throw new ProblemError({
      code: 'no-sqlite',
      message: `SQLite's module does not load in Node ${process.versions.node} on ${process.platform} ${process.arch}: ${cause}.`,
      fix: IS_PREBUILT ? HOW_TO_INSTALL : HOW_TO_COMPILE,
    })
  }
}

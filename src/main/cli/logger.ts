import { type Level, type Logger, pino, stdTimeFunctions } from 'pino'
import { prettyFactory } from 'pino-pretty'

export interface LogOptions {
  logLevel: Level
  logFormat?: 'json' | 'text'
}

/** A source may read a feed of this or another Feedwright, and a problem then names its address. */
const FEED_KEY = /(?<=\/feeds\/)[\da-f]{32}/g
/** JSON escapes the other control characters, which keeps a site's text from steering the terminal. */
const UNESCAPED_CONTROL = /[\u007f-\u009f]/g

/** Writes to stderr: a JSON line per event, or text where that is a terminal. */
export function createLogger({ logLevel, logFormat }: LogOptions): Logger {
  const { isTTY = false } = process.stderr
  const pretty = prettyFactory({
    colorize: isTTY && process.stderr.hasColors(),
    singleLine: true,
    translateTime: 'SYS:HH:MM:ss',
  })
  const isText = (logFormat ?? (isTTY ? 'text' : 'json')) === 'text'
  function streamWrite(line: string): string {
    const safe = line.replace(FEED_KEY, '…').replace(UNESCAPED_CONTROL, ' ')
    return isText ? pretty(safe) : safe
  }
  return pino(
    {
      level: logLevel,
      base: null,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      hooks: { streamWrite },
    },
    process.stderr,
  )
}

import { labelToName } from '@exodus/bytes/encoding-lite.js'
import { Cron } from 'croner'
import { DAY_MS, durationMs, MINUTE_MS } from '../duration'
import { messageOf } from '../problem'
import { clipped, type Fault, quoted } from './fault'
import { SECRET_REFERENCE } from './secrets'

const HAS_SCHEME = /^[a-z][a-z\d+.-]*:\/\//i
const isBareNumber = (value: string | number): boolean => /^\d+(\.\d+)?$/.test(String(value).trim())

function secretFault(text: string): Fault | null {
  if (!text.replace(SECRET_REFERENCE, '').includes('${')) return null
  return {
    message: 'A "${" here does not name a secret.',
    fix: 'Write ${NAME}, with only letters, digits and "_" in the name, and no digit first.',
  }
}

export function startFault(address: string): Fault | null {
  const host = /^(?:[a-z]+:\/*)?(?:[^/\\?#]*@)?([^/\\?#]*)/i.exec(address)?.[1] ?? ''
  if (host.includes('${')) {
    return {
      message: "A secret cannot stand in a start address's host, because secrets are bound to that host.",
      fix: 'Write the host out, as in https://example.org/news?key=${KEY}.',
    }
  }
  if (!HAS_SCHEME.test(address)) {
    const rest = address.replace(/^(https?[:/]+|\/\/)/i, '')
    const example = /^([\p{L}\d-]+(\.[\p{L}\d-]+)+|localhost)(:\d+)?([/?]|$)/u.test(rest) ? rest : 'example.org/news'
    return {
      message: `The start address ${quoted(address)} does not begin with https:// or http://.`,
      fix: `A path begins with a whole address. Write https://${clipped(example)}`,
    }
  }
  if (!/^https?:/i.test(address)) {
    return {
      message: `Only http and https addresses are read, not ${quoted(address)}.`,
      fix: 'Start at a web address.',
    }
  }
  if (!URL.canParse(address) || /\shttps?:\/\//i.test(address)) {
    return {
      message: `${quoted(address)} is not one valid web address.`,
      fix: 'Copy it from the address bar of a browser. Several go in a list: "- [https://a.example/, https://b.example/]".',
    }
  }
  return secretFault(address)
}

export function proxyFault(proxy: string): Fault | null {
  // A digit is valid wherever a secret may stand: in the user, the password, the host or the port.
  const address = proxy.replace(SECRET_REFERENCE, '1')
  if (address === '1' || (/^(https?|socks5h?):\/\//i.test(address) && URL.canParse(address))) return secretFault(proxy)
  return {
    message: 'The proxy is not an http://, https:// or socks5:// address.',
    fix: 'Write one such as http://proxy.example:3128, or false to go direct.',
  }
}

export function timezoneFault(timeZone: string): Fault | null {
  const fault = {
    message: `${quoted(timeZone)} is not the name of a time zone.`,
    fix: 'Write UTC, or a region and city such as Europe/London or America/New_York, which knows its summer time.',
  }
  // Intl takes BST for Bangladesh and EST for Panama, and only some of its versions take an offset.
  if (/^[+-]|^(?!UTC|GMT|[CEW]ET)[a-z]{3}$/i.test(timeZone)) return fault
  try {
    new Intl.DateTimeFormat('en', { timeZone })
    return null
  } catch {
    return fault
  }
}

/** `pt_br` as `pt-BR`; null where it is no language tag. */
export function languageTag(text: string): string | null {
  try {
    const { language, baseName } = new Intl.Locale(text.replaceAll('_', '-'))
    // Catches a country's code, such as "jp" or "ua". Browsers lack names for many three-letter codes.
    const isKnown = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' }).of(language) !== undefined
    return language.length === 3 || (language.length === 2 && isKnown) ? baseName : null
  } catch {
    return null
  }
}

export function languageFault(language: string): Fault | null {
  if (languageTag(language)) return null
  return { message: `${quoted(language)} is not a language code.`, fix: 'Write one such as en, uk, ja or pt-BR.' }
}

export function encodingFault(label: string): Fault | null {
  if ((labelToName(label) ?? 'replacement') !== 'replacement') return null
  return {
    message: `${quoted(label)} is not an encoding that browsers read.`,
    fix: 'Write one such as utf-8, windows-1251, iso-8859-1, koi8-r, shift_jis or gbk.',
  }
}

export function everyFault(every: string, key = 'every'): Fault | null {
  const shown = `"${key}: ${clipped(every)}"`
  if (isBareNumber(every))
    return { message: `${shown} has no unit.`, fix: `Write ${every}m for minutes or ${every}h for hours.` }
  const intervalMs = durationMs(every)
  if (intervalMs !== null) {
    if (intervalMs < MINUTE_MS) return { message: `${shown} is less than a minute.`, fix: 'Write 1m or more.' }
    return intervalMs > 366 * DAY_MS ? { message: `${shown} is more than a year.`, fix: 'Write 366d or less.' } : null
  }
  const fix = "Write a duration such as 30m, 2h or 1d, or a cron line of five parts such as '0 7 * * 1-5'."
  if (!/^(@\w+|[^\s:]+(\s+[^\s:]+){4})$/.test(every.trim())) {
    return { message: `${shown} is neither a duration nor a cron line.`, fix }
  }
  try {
    return new Cron(every).nextRun() ? null : { message: `${shown} names a day that never comes.`, fix }
  } catch (error) {
    return {
      message: `${shown} is not a valid cron line: ${messageOf(error).replace(/^CronPattern: |\.$/g, '')}.`,
      fix,
    }
  }
}

export function delayFault(value: string | number): Fault | null {
  const ms = durationMs(value)
  if (typeof value === 'number' && value > 0 && !Number.isInteger(value)) {
    return {
      message: `A bare number is milliseconds, and ${value} is not a whole one.`,
      fix: `For seconds, write ${value}s.`,
    }
  }
  if (ms !== null && ms >= 0 && ms <= DAY_MS) return null
  return {
    message: `${quoted(String(value))} is not a duration of up to a day.`,
    fix: 'Write one such as 500ms, 2s or 1m.',
  }
}

export function timeoutFault(value: string | number): Fault | null {
  const ms = durationMs(value)
  if (ms === 0 || (ms !== null && ms < 100 && isBareNumber(value))) {
    return {
      message: `A timeout of ${ms} milliseconds is too short for any site.`,
      fix: `A bare number is milliseconds; for seconds, write ${ms || 30}s.`,
    }
  }
  return delayFault(value)
}

export function headerNameFault(name: string): Fault | null {
  if (/^(connection|content-length|expect|keep-alive|transfer-encoding|upgrade)$/i.test(name)) {
    return { message: `The header "${name}" belongs to the connection and cannot be set.`, fix: 'Remove it.' }
  }
  if (/^[\w!#$%&'*+.^`|~-]+$/.test(name)) return null
  return {
    message: `${quoted(name)} is not a valid header name.`,
    fix: 'Write letters, digits and dashes with no space or colon, as in "Accept-Language: en".',
  }
}

export function headerValueFault(value: string): Fault | null {
  if (!/[^\t\x20-\x7e\xa0-\xff]/.test(value)) return secretFault(value)
  return {
    message: 'A header cannot hold a line break, or a character beyond Latin-1.',
    fix: 'Write it on one line, with other characters percent-encoded.',
  }
}

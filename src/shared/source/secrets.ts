import { addressesOf, type Source } from './types'

/** `${NAME}`, with the name in the first parentheses. */
export const SECRET_REFERENCE = /\$\{([A-Za-z_]\w*)\}/g

/** The secrets that a source needs, each once. */
export function secretNames(source: Source): string[] {
  const { request, login, configurators } = source
  const typed = [login, ...configurators].flatMap((owner) => owner?.script ?? []).flatMap(({ text }) => text ?? [])
  const texts = [...Object.values(request?.headers ?? {}), request?.proxy || '', ...addressesOf(source), ...typed]
  return [...new Set(texts.flatMap((text) => [...text.matchAll(SECRET_REFERENCE)].flatMap(([, name]) => name ?? [])))]
}

/** `${NAME}` in an address, where parsing may have percent-encoded it. */
export const SECRET_IN_ADDRESS = /(?:\$|%24)(?:\{|%7B)(\w+)(?:\}|%7D)/gi

/** An address that a site gave, spelled so that nothing in it names a secret. A server reads both spellings alike. */
export const inertAddress = (address: string): string =>
  address.replace(
    SECRET_IN_ADDRESS,
    (_, name: string) => `$%7B%${name.charCodeAt(0).toString(16).toUpperCase()}${name.slice(1)}%7D`,
  )

/** An address with the login of a start, as that is written. */
export function withLoginOf(start: string, address: string): string {
  const login = /^\w+:\/\/([^/?#]*@)/.exec(start)?.[1] ?? ''
  return address.replace(/^(\w+:\/\/)(?:[^/?#]*@)?/, (_, scheme: string) => scheme + login)
}

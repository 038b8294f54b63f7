import { readSource } from '../../../src/shared/source/read'

const START = 'https://gazette.example/'

/** The given text is line 1. */
export const withSetting = (line) => `${line}\nconfigurators:\n  - path: [${START}]\n`
/** The given text is line 4. */
export const withRule = (line) =>
  `configurators:\n  - path: [${START}]\n    structure:\n      ${line}\n      image: img\n`
/** The given text is line 4. */
export const withStep = (line) => `configurators:\n  - path:\n      - ${START}\n      ${line}\n`

/** Each error as "line: message fix". */
export function errorsOf(text) {
  const result = readSource(text)
  return result.ok ? [] : result.errors.map(({ line, message, fix }) => `${line}: ${message} ${fix}`)
}

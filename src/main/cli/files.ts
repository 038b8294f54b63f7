import { readFileSync, statSync } from 'node:fs'
import { LIMITS } from '../../shared/limits'
import { messageOf, ProblemError } from '../../shared/problem'
import type { Source } from '../../shared/source/types'
import { fileTextOf } from '../scan/import/source-file'
import { checkedSource } from '../scan/sources/catalogue'

export const isAddress = (text: string): boolean => /^https?:\/\//i.test(text)

export const wrongCall = (message: string, fix: string): ProblemError =>
  new ProblemError({ code: 'wrong-call', message, fix }, 'wrong-input')

export function readLimited(path: string, mostBytes: number, what: string): Buffer {
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats) throw wrongCall(`There is no file ${path}.`, 'Check its name and folder.')
  if (stats.isDirectory()) throw wrongCall(`${path} is a folder.`, `Name a ${what}.`)
  if (stats.size > mostBytes)
    throw wrongCall(
      `${path} is larger than the limit of ${mostBytes / 2 ** 20} MB for a ${what}.`,
      'Check that it is the right file.',
    )
  try {
    return readFileSync(path)
  } catch (error) {
    throw wrongCall(`${path} cannot be read: ${messageOf(error)}.`, 'Check its permissions.')
  }
}

export function readSourceBytes(path: string): Buffer {
  if (isAddress(path))
    throw wrongCall(`${path} is an address, not a source file.`, '“feedwright suggest” writes a source file for it.')
  return readLimited(path, LIMITS.sourceFileBytes, 'source file')
}

export function readSourceFile(path: string): Source {
  const bytes = readSourceBytes(path)
  try {
    return checkedSource(fileTextOf(bytes))
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error
    throw new ProblemError({ ...error.problem, message: `${path}: ${error.problem.message}` }, error.kind)
  }
}

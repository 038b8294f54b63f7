import { unzipSync } from 'fflate'
import { typedAddress } from '../../../shared/address'
import type { ImportRequest, ImportResult } from '../../../shared/api'
import { LIMITS } from '../../../shared/limits'
import type { Problem } from '../../../shared/problem'
import { formatBytes } from '../../common/format'

export interface ImportFile {
  name: string
  /** A problem stands for a file that could not be read. */
  content: Uint8Array<ArrayBuffer> | Problem
}

const SOURCE_FILE = /^[^.].*\.(ya?ml|json)$/i

const tooLargeFor = (mostBytes: number): Problem => ({
  code: 'too-large',
  message: `The file is over ${formatBytes(mostBytes)}.`,
  fix: 'Check that it is a source file or a list of sites.',
})
const NO_ADDRESS: Problem = {
  code: 'no-address',
  message: 'The line is not a web address.',
  fix: 'Write one address a line, such as https://gazette.example/news/.',
}
const BAD_ZIP: Problem = {
  code: 'bad-zip',
  message: 'The archive cannot be read.',
  fix: 'Unpack it, and import the files in it.',
}

function unzip(archiveName: string, bytes: Uint8Array): ImportFile[] {
  const baseName = (path: string) => path.replace(/.*[/\\]/, '')
  const tooLarge: ImportFile[] = []
  try {
    const files = unzipSync(bytes, {
      filter({ name, originalSize }) {
        if (!SOURCE_FILE.test(baseName(name))) return false
        if (originalSize > LIMITS.sourceFileBytes)
          tooLarge.push({ name: baseName(name), content: tooLargeFor(LIMITS.sourceFileBytes) })
        return originalSize <= LIMITS.sourceFileBytes
      },
    })
    const found = Object.entries(files).map(([path, data]) => ({ name: baseName(path), content: new Uint8Array(data) }))
    const empty = {
      code: 'empty-zip',
      message: 'The archive holds no source file.',
      fix: 'Source files end in .yaml, .yml or .json.',
    }
    return found.length + tooLarge.length > 0 ? [...found, ...tooLarge] : [{ name: archiveName, content: empty }]
  } catch {
    return [{ name: archiveName, content: BAD_ZIP }]
  }
}

/** The chosen files, with each zip archive opened. */
export async function readImportFiles(files: File[]): Promise<ImportFile[]> {
  const read = async (file: File): Promise<ImportFile[]> => {
    const isZip = /\.zip$/i.test(file.name)
    const mostBytes = SOURCE_FILE.test(file.name) ? LIMITS.sourceFileBytes : LIMITS.pageBytes
    if (!isZip && file.size > mostBytes) return [{ name: file.name, content: tooLargeFor(mostBytes) }]
    const buffer = await file.arrayBuffer().catch(() => null)
    if (!buffer) {
      const fix = 'If it is a folder, choose the files in it.'
      return [{ name: file.name, content: { code: 'unreadable', message: 'It cannot be read.', fix } }]
    }
    return isZip ? unzip(file.name, new Uint8Array(buffer)) : [{ name: file.name, content: new Uint8Array(buffer) }]
  }
  return (await Promise.all(files.map(read))).flat()
}

const toBase64 = (bytes: Uint8Array) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))

export const typedLines = (typed: string): string[] =>
  typed
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line && !line.startsWith('#'))

/** What goes to the server, and the results of what need not. */
export async function importInputs(typed: string, chosen: File[]) {
  const addresses: string[] = []
  const files: ImportRequest['files'] = []
  const refused: ImportResult[] = []
  const refuse = (name: string, problem: Problem) =>
    refused.push({ name, id: null, outcome: 'refused', problems: [problem] })

  for (const line of typedLines(typed)) {
    const url = typedAddress(line)
    if (url) addresses.push(url.href)
    else refuse(line, NO_ADDRESS)
  }
  for (const { name, content } of await readImportFiles(chosen)) {
    if (content instanceof Uint8Array) files.push({ name, base64: toBase64(content) })
    else refuse(name, content)
  }
  return { addresses, files, refused }
}

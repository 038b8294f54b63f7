import { strToU8, unzipSync, zipSync } from 'fflate'
import type { ImportResult } from '../../../shared/api'
import { LIMITS } from '../../../shared/limits'
import type { Problem } from '../../../shared/problem'
import { call } from '../../api/client'
import { formatBytes } from '../../common/format'

export interface ImportFile {
  name: string
  /** A problem stands for a file that could not be read. */
  content: Uint8Array<ArrayBuffer> | Problem
}

const BATCH_BYTES = 2 * 1024 * 1024
const BATCH_FILES = 200

const TOO_LARGE: Problem = {
  code: 'too-large',
  message: `The file is over ${formatBytes(LIMITS.sourceFileBytes)}.`,
  fix: 'Check that it is a source file.',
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
        if (!/^[^.].*\.(ya?ml|json)$/i.test(baseName(name))) return false
        if (originalSize > LIMITS.sourceFileBytes) tooLarge.push({ name: baseName(name), content: TOO_LARGE })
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
    if (!isZip && file.size > LIMITS.sourceFileBytes) return [{ name: file.name, content: TOO_LARGE }]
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

export async function importFiles(files: ImportFile[], replace: boolean): Promise<ImportResult[]> {
  const results: ImportResult[] = []
  let batch: { name: string; base64: string }[] = []
  let batchBytes = 0
  const sendBatch = async () => {
    if (batch.length > 0) results.push(...(await call('importSources', { files: batch, replace })))
    batch = []
    batchBytes = 0
  }
  for (const { name, content } of files) {
    if (content instanceof Uint8Array) {
      batch.push({ name, base64: toBase64(content) })
      batchBytes += content.length
    } else results.push({ name, id: '', outcome: 'refused', problems: [content] })
    if (batchBytes >= BATCH_BYTES || batch.length >= BATCH_FILES) await sendBatch()
  }
  await sendBatch()
  return results
}

function download(name: string, content: BlobPart): void {
  const link = document.createElement('a')
  link.download = name
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }))
  link.click()
  URL.revokeObjectURL(link.href)
}

export async function exportOne(id: string): Promise<void> {
  for (const { name, text } of await call('exportSources', { ids: [id] })) download(name, text)
}

export async function exportAll(): Promise<void> {
  const files = await call('exportSources', {})
  const archive = zipSync(Object.fromEntries(files.map(({ name, text }) => [name, strToU8(text)])))
  download('feedwright-sources.zip', new Uint8Array(archive))
}

export const exportOpml = async (): Promise<void> => download('feedwright.opml', await call('exportOpml', undefined))

import type { Problem } from '../problem'

// File systems allow 255 bytes a name; this leaves room for an ending.
const MAX_ID_BYTES = 200

const FAULTS: [(id: string) => boolean, string][] = [
  [(id) => id.trim() === '', 'is empty'],
  [(id) => /[\\/:*?"<>|]/.test(id), 'holds one of \\ / : * ? " < > |'],
  [(id) => /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/u.test(id), 'holds a control character'],
  [(id) => /^[.\s]|[.\s]$/.test(id), 'begins or ends with a dot or a space'],
  [(id) => /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)/i.test(id), 'is a device name on Windows'],
  [(id) => new TextEncoder().encode(id).length > MAX_ID_BYTES, `is longer than ${MAX_ID_BYTES} bytes`],
]

/** NFC, because macOS and other systems spell the same accented name with different code points. */
export const idFromFileName = (name: string): string =>
  name
    .replace(/^.*[\\/]/s, '')
    .replace(/\.[a-z]+$/i, '')
    .normalize('NFC')

export function idProblem(id: string): Problem | null {
  const reason = FAULTS.find(([applies]) => applies(id))?.[1]
  if (!reason) return null
  return {
    code: 'wrong-id',
    message: `The id ${id.trim() ? `${JSON.stringify(id)} ` : ''}${reason}.`,
    fix: 'An id is also a file name. Choose one such as "harbour-gazette".',
  }
}

export function freeId(wanted: string, isTaken: (id: string) => boolean): string {
  let id = wanted
  for (let number = 2; isTaken(id); number++) id = `${wanted}-${number}`
  return id
}

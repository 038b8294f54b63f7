import { createHash } from 'node:crypto'

/** A short name for some plain data, the same in every process and every release. */
export const digest = (...parts: unknown[]): string =>
  createHash('sha256').update(JSON.stringify(parts)).digest('base64url').slice(0, 22)

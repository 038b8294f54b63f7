import { decodeBuffer } from 'encoding-sniffer'
import type { ImportResult } from '../../../shared/api'
import { ProblemError } from '../../../shared/problem'
import { hostKindsOf } from '../access'
import type { Engine } from '../engine'
import { addRevision, checkedSource, checkId, readsOtherSite, sitesOf, sourceOf } from '../sources/catalogue'

/** UTF-8, or whatever a byte order mark says. */
export function fileTextOf(bytes: Uint8Array): string {
  const text = decodeBuffer(Buffer.from(bytes), { userEncoding: 'utf-8' })
  const at = text.search(/[\ufffd\0]/)
  if (at < 0) return text
  const message = `Line ${text.slice(0, at).split('\n').length}: the file is not in the UTF-8 encoding.`
  throw new ProblemError({ code: 'wrong-source-file', message, fix: 'Save it as UTF-8 in your editor.' }, 'wrong-input')
}

/** Adds a source file, as a new source or as the next revision of its id. */
export async function addSourceFile(
  engine: Engine,
  id: string,
  text: string,
  replace: boolean,
): Promise<ImportResult['outcome']> {
  const { store, web } = engine
  checkId(id)
  const source = checkedSource(text)
  const stored = store.sources.byId(id)
  if (stored?.text === text && !stored.isRemoved && !replace) return 'unchanged'
  const old = sourceOf(stored)
  if (old && readsOtherSite(old, source) && !replace) {
    throw new ProblemError(
      {
        code: 'other-site',
        message: `The ${stored?.isRemoved ? 'removed ' : ''}source “${id}” reads ${sitesOf(old)[0]}, and this file reads ${sitesOf(source)[0]}.`,
        fix: 'Rename the file to add it as a source of its own, or replace the other (--replace).',
      },
      'wrong-input',
    )
  }
  const hostKinds = await hostKindsOf(web, source, replace ? {} : stored?.hostKinds)
  store.transaction(() => addRevision(engine, id, text, source, hostKinds))
  return stored && !stored.isRemoved ? 'updated' : 'added'
}

import { decodeBuffer } from 'encoding-sniffer'
import PQueue from 'p-queue'
import type { ImportResult } from '../../shared/api'
import { ProblemError, problemOf } from '../../shared/problem'
import { idFromFileName } from '../../shared/source/id'
import { allStartsOf, type Source } from '../../shared/source/types'
import { siteOf } from '../web/site'
import { hostKindsOf } from './access'
import { addRevision, checkedSource, checkId, sourceOf } from './catalogue'
import type { Engine } from './engine'

export interface SourceFile {
  name: string
  read(): Uint8Array
}

const LOOKUPS_AT_ONCE = 8

/** UTF-8, or whatever a byte order mark says. */
export function sourceTextOf(bytes: Uint8Array): string {
  const text = decodeBuffer(Buffer.from(bytes), { userEncoding: 'utf-8' })
  const at = text.search(/[\ufffd\0]/)
  if (at < 0) return text
  const message = `Line ${text.slice(0, at).split('\n').length}: the file is not in the UTF-8 encoding.`
  throw new ProblemError({ code: 'wrong-source-file', message, fix: 'Save it as UTF-8 in your editor.' }, 'wrong-input')
}

const sitesOf = (source: Source) => allStartsOf(source).map((start) => siteOf(start))

async function importFile(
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
  const isOtherSite = !!old && !sitesOf(old).some((site) => sitesOf(source).includes(site))
  if (isOtherSite && !replace) {
    throw new ProblemError({
      code: 'other-site',
      message: `The ${stored?.isRemoved ? 'removed ' : ''}source “${id}” reads ${sitesOf(old)[0]}, and this file reads ${sitesOf(source)[0]}.`,
      fix: 'Rename the file to add it as a source of its own, or replace the other (--replace).',
    })
  }
  const hostKinds = await hostKindsOf(web, source, replace ? {} : stored?.hostKinds)
  store.transaction(() => addRevision(engine, id, text, source, hostKinds))
  return stored && !stored.isRemoved ? 'updated' : 'added'
}

/** Adds each file as a source or as its next revision. A bad file stops no other. */
export function importSources(engine: Engine, files: SourceFile[], replace: boolean): Promise<ImportResult[]> {
  const nameById = new Map<string, string>()
  const tasks = files.map(({ name, read }) => async (): Promise<ImportResult> => {
    const id = idFromFileName(name)
    try {
      const earlier = nameById.get(id.toLowerCase())
      if (earlier !== undefined) {
        throw new ProblemError({
          code: 'id-taken',
          message: `${earlier} has the same id, “${id}”.`,
          fix: 'Rename one of the files.',
        })
      }
      nameById.set(id.toLowerCase(), name)
      return { name, id, outcome: await importFile(engine, id, sourceTextOf(read()), replace), problems: [] }
    } catch (error) {
      return { name, id, outcome: 'refused', problems: [problemOf(error)] }
    }
  })
  return new PQueue({ concurrency: LOOKUPS_AT_ONCE }).addAll(tasks)
}

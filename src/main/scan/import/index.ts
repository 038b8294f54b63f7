import PQueue from 'p-queue'
import type { ImportResult } from '../../../shared/api'
import { ProblemError, problemOf, wrongInput } from '../../../shared/problem'
import { idFromFileName } from '../../../shared/source/id'
import { withoutLogin } from '../../web/address'
import type { Engine } from '../engine'
import { type ListEntry, readAddressList } from './address-list'
import { readOpml } from './opml'
import { SiteAdder } from './site'
import { addSourceFile, fileTextOf } from './source-file'

/** A file, which is a list of sites or a source file by its ending, or an address that the operator typed. */
export type ImportInput = { name: string; read(): Uint8Array } | { address: string }

export interface ImportOptions {
  /** Let a source file take over an id that reads another site. */
  replace?: boolean
  /** Read a list's private addresses, as if they had been typed. */
  allowPrivate?: boolean
  /** Read the page of each entry of a feed, rather than take the feed as it is. */
  fullText?: boolean
  signal?: AbortSignal
  onResult?(result: ImportResult, total: number): void
}

interface Task {
  name: string
  run(): Promise<Omit<ImportResult, 'name'>>
}

const TASKS_AT_ONCE = 8
const OPML = /\.(opml|xml)$/i
const ADDRESS_LIST = /\.(txt|csv|tsv|list)$/i

export const isList = (name: string): boolean => OPML.test(name) || ADDRESS_LIST.test(name)

const failing = (name: string, error: unknown): Task => ({ name, run: () => Promise.reject(error) })

function entriesOf(name: string, bytes: Uint8Array): ListEntry[] {
  const entries = OPML.test(name) ? readOpml(bytes) : readAddressList(fileTextOf(bytes))
  if (entries.length > 0) return entries
  const fix = OPML.test(name)
    ? 'Export the subscriptions from your reader as OPML.'
    : 'Write an address a line, or a table with a “url” column.'
  throw wrongInput('empty-list', 'The file names no site.', fix)
}

/** Adds source files, addresses and lists of them. One that fails stops no other. */
export function importSources(
  engine: Engine,
  inputs: ImportInput[],
  options: ImportOptions = {},
): Promise<ImportResult[]> {
  const { replace = false, allowPrivate = false, fullText = false, signal, onResult } = options
  const sites = new SiteAdder(engine, fullText)
  const nameById = new Map<string, string>()

  function listTask(listName: string, { line, address, ...rest }: ListEntry): Task {
    if (address)
      return { name: withoutLogin(address), run: () => sites.add({ address, ...rest }, allowPrivate, signal) }
    return failing(
      `${listName}, line ${line}`,
      wrongInput(
        'no-address',
        'The line holds no web address.',
        OPML.test(listName)
          ? 'Only feeds and sites on the web can be added.'
          : 'Begin it with https://, or with # to leave it out.',
      ),
    )
  }

  function tasksOf(input: ImportInput): Task[] {
    if ('address' in input)
      return [{ name: withoutLogin(input.address), run: () => sites.add({ ...input, tags: [] }, true, signal) }]
    const { name, read } = input
    try {
      if (isList(name)) return entriesOf(name, read()).map((entry) => listTask(name, entry))
      const id = idFromFileName(name)
      const earlier = nameById.get(id.toLowerCase())
      if (earlier !== undefined)
        throw wrongInput('id-taken', `${earlier} has the same id, “${id}”.`, 'Rename one of the files.')
      nameById.set(id.toLowerCase(), name)
      return [
        {
          name,
          run: async () => ({
            id,
            outcome: await addSourceFile(engine, id, fileTextOf(read()), replace),
            problems: [],
          }),
        },
      ]
    } catch (error) {
      return [failing(name, error)]
    }
  }

  const tasks = inputs.flatMap(tasksOf)
  const attempt = async ({ name, run }: Task): Promise<ImportResult> => {
    signal?.throwIfAborted()
    const result = await run().catch((error: unknown): Omit<ImportResult, 'name'> => {
      signal?.throwIfAborted()
      const isWrong = error instanceof ProblemError && error.kind === 'wrong-input'
      return { id: null, outcome: isWrong ? 'refused' : 'failed', problems: [problemOf(error)] }
    })
    onResult?.({ name, ...result }, tasks.length)
    return { name, ...result }
  }
  return new PQueue({ concurrency: TASKS_AT_ONCE }).addAll(tasks.map((task) => () => attempt(task)))
}

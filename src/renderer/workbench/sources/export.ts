import { strToU8, zipSync } from 'fflate'
import { call } from '../../api/client'
import { download } from '../../common/download'

export async function exportOne(id: string): Promise<void> {
  for (const { name, text } of await call('exportSources', { ids: [id] })) download(name, text)
}

/** All sources without `ids`. */
export async function exportAll(ids?: string[]): Promise<void> {
  const files = await call('exportSources', { ids })
  const archive = zipSync(Object.fromEntries(files.map(({ name, text }) => [name, strToU8(text)])))
  download('feedwright-sources.zip', new Uint8Array(archive))
}

export const exportOpml = async (): Promise<void> => download('feedwright.opml', await call('exportOpml', undefined))

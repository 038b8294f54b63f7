import { z } from 'zod'
import { version } from '../../../package.json'
import type { Api } from '../../shared/api'
import type { AlertApi, AnalysisApi, CurationApi, SearchApi } from '../../shared/archive'
import type { MonitorApi, RepairApi } from '../../shared/monitor'
import type { RecordingApi } from '../../shared/recording'
import type { SettingsApi } from '../../shared/settings'
import { sourceOrThrow } from '../../shared/source/read'
import { secretNames } from '../../shared/source/secrets'
import type { TeachingApi } from '../../shared/teaching'
import { feedAddresses, opmlOfSources, StoredFeed } from '../publish/stored-feed'
import { bindingOf } from '../scan/access'
import { findSource, renameSource, saveDraft, setSecret, sourceFilesOf, summaryOf } from '../scan/sources/catalogue'
import { BY_ID, type Calls, call, command, DRAFT_REF } from './call'
import type { PageCallName } from './page-calls'
import type { Services } from './services'

const DRAFT = DRAFT_REF.extend({ baseRevision: z.number().nullable() })
const SOME_IDS = z.object({ ids: z.string().array().optional() })

export function sourceCalls({
  engine,
  scanner,
  inspector,
  dataFolder,
  problems,
}: Services): Calls<
  Exclude<
    keyof Api,
    | PageCallName
    | keyof AnalysisApi
    | keyof MonitorApi
    | keyof RepairApi
    | keyof TeachingApi
    | keyof SearchApi
    | keyof AlertApi
    | keyof CurationApi
    | keyof RecordingApi
    | keyof SettingsApi
  >
> {
  const { store } = engine
  return {
    about: () => ({ version, dataFolder, problems }),

    listSources: () => store.sources.summaries(),
    getSource: call(BY_ID, ({ id }, origin) => {
      const { key, text, revision } = findSource(store, id)
      return { ...summaryOf(store, id), text, revision, feeds: feedAddresses(store, origin, { source: key }) }
    }),
    saveSource: call(DRAFT, (draft) => saveDraft(engine, draft).finally(() => scanner.scanDue())),
    renameSource: command(BY_ID.extend({ newId: z.string() }), ({ id, newId }) => renameSource(store, id, newId)),
    listRevisions: call(BY_ID, ({ id }) => store.sources.revisions(findSource(store, id).key)),

    listDrafts: () => store.drafts.all(),
    keepDraft: command(DRAFT, (draft) => store.drafts.keep(draft)),
    discardDraft: command(BY_ID, ({ id }) => {
      store.drafts.discard(id)
      if (!store.sources.byId(id)) store.secrets.forget(id)
    }),

    exportSources: call(SOME_IDS, ({ ids }) => sourceFilesOf(store, ids)),
    exportOpml: (_, origin) => opmlOfSources(store, origin),
    getFeeds: call(z.object({ tag: z.string().optional() }), ({ tag }, origin) =>
      feedAddresses(store, origin, tag === undefined ? { all: true } : { tag }),
    ),
    listItems: call(
      BY_ID.extend({ limit: z.int().min(1).max(5000), after: z.string().optional() }),
      ({ id, limit, after }) => new StoredFeed(store, { source: findSource(store, id).key }, { limit, after }).items(),
    ),

    listSecrets: call(DRAFT_REF, ({ id, text }) => {
      const source = sourceOrThrow(text)
      const secrets = store.secrets.of(id, bindingOf(source))
      return secretNames(source).map((name) => ({ name, isSet: Object.hasOwn(secrets, name) }))
    }),
    setSecret: command(DRAFT_REF.extend({ name: z.string(), value: z.string() }), ({ id, text, name, value }) => {
      setSecret(store, id, sourceOrThrow(text), name, value)
      inspector.forgetReplies()
    }),

    startScans: command(SOME_IDS.extend({ refresh: z.boolean().optional() }), ({ ids, refresh }) => {
      for (const source of ids?.map((id) => findSource(store, id)) ?? store.sources.unpaused())
        void scanner.scan(source, { refresh })
    }),
    stopScans: command(z.unknown(), () => scanner.skipAll()),
  }
}

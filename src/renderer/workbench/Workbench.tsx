import { IconFileCode } from '@tabler/icons-react'
import { type Ref, useImperativeHandle, useRef, useState } from 'react'
import type { TagEntry } from '../../shared/api'
import type { Problem } from '../../shared/problem'
import { allStartsOf } from '../../shared/source/types'
import { Blank, Failed, Loading } from '../common/Blank'
import { notifyFailure } from '../common/notify'
import { useShortcuts } from '../common/shortcuts'
import { useStateOf } from '../common/state'
import { TryAgain } from '../common/TryAgain'
import { ConfiguratorPane } from './configurator/ConfiguratorPane'
import { matchName } from './configurator/focus'
import { SampleBar } from './configurator/SampleBar'
import type { SourceEditorHandle } from './configurator/SourceEditor'
import { fileOf } from './configurator/sourceFile'
import { withLinksStep } from './configurator/stepInsertion'
import { useEditing } from './configurator/useEditing'
import { useOpenSource } from './configurator/useOpenSource'
import { useReading } from './configurator/useReading'
import { ConsolePane } from './console/ConsolePane'
import { usePageConsole } from './console/usePageConsole'
import type { DraftStore } from './drafts/DraftStore'
import { BrowseOutput } from './feed/BrowseOutput'
import type { FeedTab } from './feed/FeedOutput'
import { StoredOutput } from './feed/StoredOutput'
import { useBrowse } from './feed/useBrowse'
import { type Highlight, PageOutput } from './output/PageOutput'
import { pageProblems } from './output/pageProblems'
import { Pane } from './Pane'
import { Panes } from './Panes'
import { focusPane } from './paneFocus'
import { useRecordMode } from './recording/useRecordMode'
import type { Entry } from './sources/entries'
import { type SourcesHandle, SourcesPane } from './sources/SourcesPane'
import type { FeedPlan } from './sources/starter'
import { useSources } from './sources/useSources'
import { FindingsPanel } from './suggestion/FindingsPanel'
import type { NewSourceActions } from './suggestion/NewSourceDialog'
import { GridOutput } from './teaching/GridOutput'
import { standingOf } from './teaching/standing'
import { useTeaching } from './teaching/useTeaching'
import { untold } from './untold'
import { useNewDrafts } from './useNewDrafts'
import { useSamples } from './useSamples'
import { useView } from './useView'
import { isFeedView } from './views'

export interface WorkbenchHandle {
  focus(): void
  openPage(url: string): void
  openSource(id: string): void
  askNew(): void
  askImport(): void
  /** Makes a new draft, and browses it. */
  draftFeed(plan: FeedPlan): void
}

export interface WorkbenchProps {
  ref: Ref<WorkbenchHandle>
  drafts: DraftStore
  onMapSite: (url: string) => void
}

/** Joins the four panes. */
export function Workbench({ ref, drafts, onMapSite }: WorkbenchProps) {
  const sources = useSources(drafts)
  const { source, isLeaving = false, problem } = useOpenSource(sources.chosen, drafts)
  const { id, text } = source ?? {}
  const { reading, isValid, draft } = useReading(source)
  const starts = reading?.ok ? allStartsOf(reading.source) : []
  const pageConsole = usePageConsole(id, draft && { id: draft.id, text: draft.text })
  const samples = useSamples(source, isValid, pageConsole)
  const editing = useEditing(source, drafts)
  const browse = useBrowse(id)
  const editor = useRef<SourceEditorHandle>(null)
  const file = fileOf(editing, editor)
  const sourcesPane = useRef<SourcesHandle>(null)
  const { view, setView, showPage } = useView(id)
  const [feedTab, setFeedTab] = useState<FeedTab>('Reader')

  const { page, visit } = pageConsole
  const match = samples.isOnView ? samples.focus?.match : undefined
  const [revealed, setRevealed] = useStateOf<Highlight | null>(`${page?.key} ${samples.focus?.match?.path}`, null)
  const highlight = revealed ?? (match && { label: matchName(match), places: match.places })

  function byHand(navigate: () => void) {
    recordMode.leave()
    samples.hold()
    navigate()
    showPage()
  }
  const openPage = (url: string) => byHand(() => pageConsole.go({ url }))
  /** For an address that the operator gave. One that a page gave stays under the source's guard. */
  function openGiven(url: string) {
    const standing = draft && standingOf([url], draft.source, samples.trials.last?.trial.stages ?? [], 0)
    byHand(() => pageConsole.go({ url, isApart: !!draft && !standing }))
  }

  function reveal(entry: TagEntry) {
    setRevealed({ label: entry.selector, places: [entry] })
    setView(view === 'meta' ? 'raw' : 'rendered')
  }

  function insertSelector(selector: string) {
    setRevealed(null)
    editor.current?.insertSelector(selector)
  }

  function addMask(mask: string) {
    try {
      const added = withLinksStep(editing.current()?.text ?? '', samples.placeOfPage(), mask)
      file.write(added.text, added.path)
      focusPane('configurator')
    } catch (error) {
      notifyFailure(error)
    }
  }

  function stepSample(by: 1 | -1) {
    samples.step(by)
    showPage()
  }

  function showSample() {
    samples.release()
    showPage()
  }

  function startBrowse() {
    const current = editing.current()
    if (current) browse.start(current)
    setView('browse')
  }

  const newDrafts = useNewDrafts(sources, id, {
    onCreated: () => sourcesPane.current?.clearFilter(),
    onBrowse: startBrowse,
  })
  const newSource: NewSourceActions = {
    onSuggested: newDrafts.fromSuggestion,
    onByHand(url) {
      newDrafts.byHand(url)
      showPage()
    },
    onMark(url) {
      newDrafts.byHand(url)
      teaching.start()
    },
    onMapSite,
  }

  const teaching = useTeaching({
    ...{ draft, file, pageConsole, samples, view },
    onView: setView,
    onOpen: openPage,
    onBrowse: startBrowse,
    onStartSource: newSource.onByHand,
    onNewPath: () => id && sources.forgetFindings(id),
  })

  const recordMode = useRecordMode({
    ...{ draft, file, pageConsole, samples },
    hasRoom: view === 'rendered' && !teaching.isMarking,
    makeRoom() {
      teaching.marking.setIsOn(false)
      setView('rendered')
    },
  })

  async function rename(entry: Entry, newId: string) {
    await sources.rename(entry, newId)
    if (view === 'browse') newDrafts.browseOnceOpen(newId)
  }

  useImperativeHandle(ref, () => ({
    focus: () => focusPane('sources'),
    openPage: openGiven,
    openSource(chosenId) {
      sourcesPane.current?.clearFilter()
      sources.choose(chosenId)
    },
    askNew: () => sourcesPane.current?.askNew(),
    askImport: () => sourcesPane.current?.askImport(),
    draftFeed: newDrafts.fromPlan,
  }))
  useShortcuts({ nextSample: () => stepSample(1), previousSample: () => stepSample(-1) })

  const awaitsSample = isValid && samples.isAwaited
  const noSampleProblem = awaitsSample ? undefined : (samples.trials.problem ?? samples.focus?.stage.problem)
  function problemsInOutput(): Problem[] {
    if (recordMode.output || view === 'stored' || view === 'grid') return []
    return view === 'browse' ? (browse.run?.problems ?? []) : pageProblems(pageConsole, noSampleProblem)
  }
  const outputProblems = problemsInOutput()
  const sampleProblems = isValid && !recordMode.output && samples.problem ? [samples.problem] : []

  function renderOutput() {
    if (recordMode.output) return recordMode.output
    const feedProps = { tab: feedTab, onTab: setFeedTab, onOpen: openPage }
    if (view === 'browse') return <BrowseOutput browse={browse} text={text} {...feedProps} />
    if (view === 'stored') return <StoredOutput saved={source?.saved ?? null} {...feedProps} />
    if (view === 'grid') return <GridOutput state={teaching.grid} marking={teaching.marking} onOpen={openPage} />
    return (
      <PageOutput
        view={view}
        pageConsole={pageConsole}
        awaitsSample={awaitsSample}
        sampleProblem={noSampleProblem}
        highlight={teaching.isMarking ? teaching.highlight : highlight}
        marking={teaching.marking}
        picking={teaching.picking}
        markActions={teaching.markActions}
        recordMode={recordMode}
        onOpen={openPage}
        onReveal={reveal}
        onInsert={source && insertSelector}
        onAddMask={source && addMask}
      />
    )
  }

  function renderConfigurator() {
    if (source && reading) {
      // The tab, and not a sample, is on view while recording.
      const sampleBar = !recordMode.output && (
        <SampleBar
          samples={samples}
          problems={untold(sampleProblems, outputProblems)}
          isShown={samples.isOnView && !isFeedView(view)}
          onShow={showSample}
          onStep={stepSample}
        />
      )
      const [start] = starts
      const aside = sources.findings && (
        <FindingsPanel
          findings={sources.findings}
          twin={start ? sources.startingAt(start) : undefined}
          onOtherList={(findings) => newDrafts.rewrite(source.id, findings)}
          onOpenSource={sources.choose}
          onOpenPage={openPage}
          onMark={(url) => {
            openPage(url)
            teaching.start()
          }}
          onClose={() => sources.forgetFindings(source.id)}
        />
      )
      return (
        <ConfiguratorPane
          {...{ source, isLeaving, reading, editing, samples, editor, sampleBar, aside }}
          onBrowse={startBrowse}
          onRename={() => sourcesPane.current?.askRename()}
        />
      )
    }
    const isLoading = sources.list.kind === 'loading' || sources.chosen
    const none = <Blank icon={IconFileCode} title="No source is open" />
    return (
      <Pane name="configurator" label="Configurator">
        {problem ? <Failed problem={problem} action={<TryAgain />} /> : isLoading ? <Loading /> : none}
      </Pane>
    )
  }

  return (
    <Panes
      sources={
        <SourcesPane
          ref={sourcesPane}
          sources={sources}
          newSource={newSource}
          told={[...outputProblems, ...sampleProblems]}
          onRename={rename}
          onOpenPage={openPage}
        />
      }
      pageConsole={
        <ConsolePane
          pageConsole={pageConsole}
          view={view}
          feedCounts={{ browse: browse.run?.items.length, stored: source?.saved?.items }}
          onView={setView}
          onOpen={openGiven}
          onMove={(step) => byHand(() => pageConsole.move(step))}
          onReload={() => visit && byHand(() => pageConsole.go({ url: visit.url, isReload: true }))}
        />
      }
      output={
        <>
          {renderOutput()}
          {teaching.dialog}
        </>
      }
      configurator={renderConfigurator()}
    />
  )
}

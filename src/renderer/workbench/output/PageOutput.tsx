import { IconChevronDown, IconChevronUp, IconWorld } from '@tabler/icons-react'
import { type ReactNode, useMemo } from 'react'
import type { PageInfo, PageKind, Place, TagEntry } from '../../../shared/api'
import type { Problem } from '../../../shared/problem'
import { Blank, Failed, Loaded, Loading } from '../../common/Blank'
import { shortAddress } from '../../common/format'
import { IconButton } from '../../common/IconButton'
import { Problems } from '../../common/Problems'
import { useShortcuts } from '../../common/shortcuts'
import { useStateOf } from '../../common/state'
import { CodeView } from '../../monaco/CodeView'
import type { PageConsole } from '../console/usePageConsole'
import { Pane } from '../Pane'
import { type MarkActions, MarkBar, MarkButton } from '../teaching/MarkBar'
import { MarkMenu } from '../teaching/MarkMenu'
import { Picker } from '../teaching/Picker'
import type { Marking } from '../teaching/useMarking'
import type { Picking } from '../teaching/usePick'
import { isPageView, isTagList, VIEW_LABELS, type View } from '../views'
import { RenderedView } from './RenderedView'
import { TagList } from './TagList'
import { TextView } from './TextView'
import './output.css'

/** The server sends no more than this of a rule's matches. */
const MOST_PLACES = 500
const LANGUAGES: Record<PageKind, string> = { html: 'html', xml: 'xml', json: 'plaintext', text: 'plaintext' }

/** What is marked on the page, and by what name. */
export interface Highlight {
  label: string
  places: Place[]
}

interface Props {
  view: View
  pageConsole: PageConsole
  /** A sample page is on its way to the console. */
  awaitsSample: boolean
  /** Why none came. */
  sampleProblem: Problem | undefined
  highlight: Highlight | undefined
  marking: Marking
  picking: Picking
  markActions: MarkActions
  recordMode: { button: ReactNode; offer: ReactNode }
  onOpen: (url: string) => void
  onReveal: (entry: TagEntry) => void
  /** Absent while no source is open. */
  onInsert: ((selector: string) => void) | undefined
  onAddMask: ((mask: string) => void) | undefined
}

export function PageOutput(props: Props) {
  const {
    view,
    pageConsole,
    awaitsSample,
    sampleProblem,
    highlight,
    marking,
    picking,
    markActions,
    recordMode,
    onOpen,
    ...listActions
  } = props
  const { page, problem, isLoading, views } = pageConsole
  const isMarking = marking.isOn && !!page && !problem && isPageView(view)
  const subject = isMarking ? marking.subject : undefined
  const places = highlight?.places
  const ranges = useMemo(() => places?.map(({ range }) => range), [places])
  const [current, setCurrent] = useStateOf<number>(places, 0)
  const count = places?.length ?? 0
  const step = (by: 1 | -1) => count > 0 && setCurrent((current + by + count) % count)
  useShortcuts({ nextMatch: () => step(1), previousMatch: () => step(-1) })

  function renderPage({ key, url, source, kind, previewPath }: PageInfo) {
    if (view === 'raw') {
      return (
        <CodeView
          label="Raw page"
          text={source}
          language={LANGUAGES[kind]}
          highlights={ranges}
          current={current}
          onSelect={subject && ((range, anchor) => picking.open({ at: { range }, anchor }))}
        />
      )
    }
    if (view === 'rendered') {
      const overlay = subject && ((shown: Document) => <Picker page={shown} pageKey={key} {...{ marking, picking }} />)
      return <RenderedView {...{ previewPath, places, current, onOpen, overlay }} />
    }
    return (
      <Loaded key={key + view} state={views}>
        {({ text, links, tags }) =>
          isTagList(view) ? (
            <TagList name={view} entries={tags[view]} pageUrl={url} onOpen={onOpen} {...listActions} />
          ) : (
            <TextView
              text={text}
              links={links}
              onOpen={onOpen}
              onSelect={subject && ((value, anchor) => picking.open({ at: { value }, anchor }))}
            />
          )
        }
      </Loaded>
    )
  }

  function renderBody() {
    if (problem) return <Failed problem={problem} />
    if (page) return renderPage(page)
    if (isLoading || awaitsSample) return <Loading />
    if (sampleProblem) return <Failed problem={sampleProblem} />
    return (
      <Blank icon={IconWorld} title="No page is open">
        Type an address in the page console, or put the cursor on a step or a rule.
      </Blank>
    )
  }

  const tools = (
    <>
      <strong>{VIEW_LABELS[view]}</strong>
      <span className="muted clip grow">{page && shortAddress(page.url)}</span>
      {highlight && (view === 'raw' || view === 'rendered') && (
        <>
          <output className="match-label clip" aria-label="Highlighted" data-empty={count === 0}>
            <bdi className="mono">{highlight.label}</bdi>{' '}
            {count > 0
              ? `match ${current + 1} of ${count === MOST_PLACES ? 'the first ' : ''}${count}`
              : 'matches nothing here'}
          </output>
          <IconButton
            icon={IconChevronUp}
            label="Previous match"
            shortcut="previousMatch"
            disabled={count < 2}
            onClick={() => step(-1)}
          />
          <IconButton
            icon={IconChevronDown}
            label="Next match"
            shortcut="nextMatch"
            disabled={count < 2}
            onClick={() => step(1)}
          />
        </>
      )}
      {isPageView(view) && recordMode.button}
      {isPageView(view) && (
        <MarkButton isOn={isMarking} isDisabled={!page || !!problem} onClick={markActions.onToggle} />
      )}
    </>
  )

  return (
    <Pane
      name="output"
      label="Output"
      tools={tools}
      aria-busy={isLoading}
      onKeyDown={({ key }) =>
        key === 'Escape' && isMarking && (picking.pick ? picking.close() : marking.setIsOn(false))
      }
    >
      {isMarking && <MarkBar url={page.url} {...{ view, marking, picking, onOpen }} {...markActions} />}
      <Problems problems={page?.problems ?? []} tone="warn" />
      {recordMode.offer}
      {renderBody()}
      {subject && picking.pick && (
        <MarkMenu key={picking.number} pick={picking.pick} {...{ subject, marking, picking }} />
      )}
    </Pane>
  )
}

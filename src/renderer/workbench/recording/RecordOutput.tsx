import { Button, Tooltip } from '@mantine/core'
import { useEffect, useMemo, useRef } from 'react'
import type { Gesture, ScriptOwner } from '../../../shared/recording'
import { Loading } from '../../common/Blank'
import { shortAddress } from '../../common/format'
import { useStateOf } from '../../common/state'
import type { SourceFile } from '../configurator/sourceFile'
import type { ValidDraft } from '../configurator/useReading'
import { RenderedView } from '../output/RenderedView'
import { Pane } from '../Pane'
import { focusPane } from '../paneFocus'
import { numberOf } from '../teaching/elements'
import { lastWorded, scrolledBox } from './controls'
import { RecordBar } from './RecordBar'
import { RecordButton } from './RecordButton'
import { placeOf, RecordOverlay, type Tool } from './RecordOverlay'
import { type Take, useRecording } from './useRecording'
import './recording.css'

export interface RecordProps {
  take: Take
  draft: ValidDraft
  file: SourceFile
  onOwner: (owner: ScriptOwner) => void
  onBrowser: () => void
  onLeave: () => void
  onStopped: () => void
}

/** The output pane in Record mode: the document that the scanner's browser holds, to be acted on. */
export function RecordOutput({ take, draft, file, onOwner, onBrowser, onLeave, onStopped }: RecordProps) {
  const recorder = useRecording({ take, draft, file, onStopped })
  const { recording, doing, owner, isReady } = recorder
  const [tool, setTool] = useStateOf<Tool>(recording, 'act')
  const markNode = recording?.check?.node
  const places = useMemo(() => (markNode === undefined ? undefined : [placeOf(markNode)]), [markNode])
  const shown = useRef<Document>(null)
  /** Where the page was scrolled to at the last gesture, which its successor takes up. */
  const scroll = useRef<{ url: string; top: number | 'end' }>({ url: '', top: 0 })
  useEffect(() => focusPane('output'), [])
  // Each step takes away the frame and the bar's buttons, and the focus with them.
  useEffect(() => {
    if (document.activeElement === document.body) focusPane('output')
  })

  function perform(gesture: Gesture) {
    const top = gesture.do === 'scroll' ? 'end' : (shown.current?.defaultView?.scrollY ?? 0)
    scroll.current = { url: recording?.page.url ?? '', top }
    recorder.perform(gesture)
  }

  function onDocument(page: Document) {
    shown.current = page
    const { url, top } = scroll.current
    if (url !== recording?.page.url || top === 0) return
    const restore = () =>
      top === 'end'
        ? lastWorded(page)?.scrollIntoView({ block: 'end', behavior: 'instant' })
        : page.defaultView?.scrollTo({ top, behavior: 'instant' })
    restore()
    // Styles and pictures that arrive later move things.
    page.defaultView?.addEventListener('load', restore)
  }

  function scrollDown() {
    const box = shown.current && scrolledBox(shown.current)
    perform({ do: 'scroll', node: box ? numberOf(box) : undefined })
  }

  const action = (label: string, hint: string, onClick: () => void, isEnabled = isReady) => (
    <Tooltip label={hint}>
      <Button variant="default" size="compact-xs" flex="none" disabled={!isEnabled} onClick={onClick}>
        {label}
      </Button>
    </Tooltip>
  )
  const { configurators } = draft.source
  const owners: [ScriptOwner, string][] = [
    ['login', 'Login'],
    ...configurators.map(({ name }, at): [number, string] => [
      at,
      configurators.length > 1 ? (name ?? `Script ${at + 1}`) : 'Script',
    ]),
  ]
  const tools = (
    <>
      <fieldset className="choices segmented record-owners" aria-label="What to record">
        {owners.map(([each, label]) => (
          <button
            key={each}
            type="button"
            className="choice"
            aria-pressed={each === owner}
            onClick={() => each === owner || onOwner(each)}
          >
            <bdi className="clip">{label}</bdi>
          </button>
        ))}
      </fieldset>
      <span className="muted clip grow">{recording && shortAddress(recording.page.url)}</span>
      {owner !== 'login' && action('Scroll down', 'Scroll to the end, to load more', scrollDown)}
      {action('Wait for…', 'Wait until something has appeared', () => setTool('wait'))}
      {owner !== 'login' &&
        action('Extract…', 'Take the items from the page as it stands, before going on', () => setTool('extract'))}
      {action(
        'Start over',
        'Remove the script’s steps',
        () => recorder.keepOnly(0),
        !doing && recorder.steps.length > 0,
      )}
      <RecordButton isOn onClick={onLeave} />
    </>
  )

  return (
    <Pane
      name="output"
      label="Output"
      tools={tools}
      aria-busy={!!doing}
      onKeyDown={({ key }) => key === 'Escape' && (tool === 'act' ? onLeave() : setTool('act'))}
    >
      <RecordBar {...{ recorder, tool, onBrowser }} onTool={setTool} onDone={onLeave} />
      {recording ? (
        <RenderedView
          previewPath={recording.page.previewPath}
          {...{ places, onDocument }}
          current={0}
          overlay={(page) => <RecordOverlay {...{ page, recording, recorder, tool }} onGesture={perform} />}
        />
      ) : (
        doing && <Loading />
      )}
    </Pane>
  )
}

import { type Ref, useEffect, useEffectEvent, useImperativeHandle, useLayoutEffect } from 'react'
import { locator } from '../../../shared/source/locate'
import type { SourceError } from '../../../shared/source/read'
import type { KeyPath } from '../../../shared/source/types'
import { EDITOR_OPTIONS, monaco } from '../../monaco/monaco'
import { useEditor } from '../../monaco/useEditor'
import { difference, type Insertion, selectorInsertion } from './insertion'
import { rangeIn } from './language'
import { SourceDocument } from './SourceDocument'
import type { TrialState } from './useTrial'

export interface SourceEditorHandle {
  insertSelector(selector: string): void
  /** As one step of the undo history. The cursor goes to `path`, unless the operator is typing. */
  write(text: string, path: KeyPath): void
  undo(): void
  redo(): void
  goTo(offset: number): void
}

interface Props {
  ref: Ref<SourceEditorHandle>
  id: string
  text: string
  isReadOnly: boolean
  errors: SourceError[]
  lastTrial: TrialState['last']
  onType: (text: string) => void
  /** A move is deliberate unless typing caused it. */
  onCursor: (path: KeyPath, isDeliberate: boolean) => void
}

/** Kept for each source that was edited, and with it the undo history. */
const documents = new Map<string, SourceDocument>()
const CURSOR_QUIET_MS = 60
const STEP_LINES_IN_SIGHT = 5

function create(element: HTMLElement) {
  const editor = monaco.editor.create(element, {
    ...EDITOR_OPTIONS,
    model: null,
    ariaLabel: 'Source file. Press Escape and then Tab to leave.',
    wrappingIndent: 'indent',
    wordBasedSuggestions: 'off',
    quickSuggestions: { other: 'on', strings: 'on', comments: 'off' },
    // Masks and selectors are full of unpaired quotes and brackets.
    autoClosingQuotes: 'never',
    autoClosingBrackets: 'never',
    suggest: { matchOnWordStartOnly: true, filterGraceful: false },
    acceptSuggestionOnEnter: 'smart',
  })
  editor.onKeyDown(({ keyCode }) => {
    const isClosingList = element.querySelector('.suggest-widget.visible') !== null
    if (keyCode === monaco.KeyCode.Tab || keyCode === monaco.KeyCode.Shift) return
    editor.updateOptions({ tabFocusMode: keyCode === monaco.KeyCode.Escape && !isClosingList })
  })
  editor.onDidBlurEditorText(() => editor.updateOptions({ tabFocusMode: false }))
  // A notice that opens beside the editor must not hide the line being typed.
  editor.onDidLayoutChange(() => {
    const position = editor.hasTextFocus() && editor.getPosition()
    if (position) editor.revealPosition(position)
  })
  return editor
}

/** Puts the cursor after the start address, where the first step goes. */
function goToStart(editor: monaco.editor.ICodeEditor, model: monaco.editor.ITextModel): void {
  const start = locator(model.getValue()).rangeOf(['configurators', 0, 'path', 0])
  const position = model.getPositionAt(start?.[1] ?? 0)
  editor.setPosition(position)
  // The editor's height is not known until the panes have theirs.
  requestAnimationFrame(() =>
    editor.revealLinesInCenterIfOutsideViewport(position.lineNumber, position.lineNumber + STEP_LINES_IN_SIGHT),
  )
}

/** One step of the undo history, with the cursor after it. */
function insert(editor: monaco.editor.ICodeEditor, model: monaco.editor.ITextModel, { range, text }: Insertion): void {
  editor.pushUndoStop()
  editor.executeEdits('insert', [{ range: rangeIn(model, range), text }], ([edit]) =>
    edit ? [monaco.Selection.fromPositions(edit.range.getEndPosition())] : null,
  )
  editor.pushUndoStop()
  editor.revealRangeInCenterIfOutsideViewport(editor.getSelection() ?? rangeIn(model, range))
  editor.focus()
}

export function SourceEditor({ ref, id, text, isReadOnly, errors, lastTrial, onType, onCursor }: Props) {
  const [element, editor] = useEditor(create)
  const openDocument = useEffectEvent(() => documents.get(id) ?? new SourceDocument(text))
  const type = useEffectEvent(onType)
  const reportCursor = useEffectEvent((isDeliberate: boolean) => {
    const [model, position] = [editor?.getModel(), editor?.getPosition()]
    if (model && position) onCursor(locator(model.getValue()).keyPathAt(model.getOffsetAt(position)), isDeliberate)
  })

  useLayoutEffect(() => {
    if (!editor) return
    const document = openDocument()
    const { model, view } = document
    documents.set(id, document)
    editor.setModel(model)
    if (view) editor.restoreViewState(view)
    else goToStart(editor, model)
    let timer = setTimeout(reportCursor, 0, false)
    const listeners = [
      document.onTyped(type),
      editor.onDidChangeCursorPosition(({ reason, source }) => {
        clearTimeout(timer)
        const isDeliberate = reason === monaco.editor.CursorChangeReason.Explicit || source === 'mouse'
        timer = setTimeout(reportCursor, CURSOR_QUIET_MS, isDeliberate)
      }),
    ]
    return () => {
      clearTimeout(timer)
      for (const listener of listeners) listener.dispose()
      document.view = editor.saveViewState()
      if (model.getVersionId() > 1) return
      documents.delete(id)
      model.dispose()
    }
  }, [editor, id])

  // The text may change from outside: by a discard, a restore or someone else's Save.
  useLayoutEffect(() => {
    const document = documents.get(id)
    if (!editor || !document || document.holds(text)) return
    const view = editor.saveViewState()
    document.replace(text)
    editor.restoreViewState(view)
  }, [editor, id, text])

  useLayoutEffect(() => editor?.updateOptions({ readOnly: isReadOnly }), [editor, isReadOnly])

  useEffect(() => {
    if (editor) documents.get(id)?.markErrors(errors)
  }, [editor, id, errors])

  useEffect(() => {
    const document = documents.get(id)
    if (editor && lastTrial && document?.holds(lastTrial.text)) document.showCounts(lastTrial.trial)
  }, [editor, id, lastTrial])

  useImperativeHandle(ref, () => ({
    insertSelector(selector) {
      const [model, selection] = [editor?.getModel(), editor?.getSelection()]
      if (!editor || !model || !selection) return
      const [start, end] = [
        model.getOffsetAt(selection.getStartPosition()),
        model.getOffsetAt(selection.getEndPosition()),
      ]
      insert(editor, model, selectorInsertion(model.getValue(), [start, end], selector))
    },
    write(written, path) {
      const model = editor?.getModel()
      if (!editor || !model) return
      const before = model.getValue()
      const after = written.replace(/^\ufeff/, '').replace(/\r\n?|\n/g, model.getEOL())
      const { range, text } = difference(before, after)
      editor.pushUndoStop()
      if (after !== before) editor.executeEdits('write', [{ range: rangeIn(model, range), text }])
      editor.pushUndoStop()
      const place = locator(after).rangeOf(path)
      if (!place || editor.hasTextFocus()) return
      editor.setPosition(model.getPositionAt(place[0]))
      editor.revealRangeInCenterIfOutsideViewport(rangeIn(model, place))
    },
    undo: () => void editor?.getModel()?.undo(),
    redo: () => void editor?.getModel()?.redo(),
    goTo(offset) {
      const position = editor?.getModel()?.getPositionAt(offset)
      if (!editor || !position) return
      editor.setPosition(position)
      editor.revealPositionInCenterIfOutsideViewport(position)
      editor.focus()
    },
  }))

  return <div ref={element} className="editor source-editor" data-stale={errors.length > 0} />
}

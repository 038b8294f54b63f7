import { type Ref, useEffect, useEffectEvent, useImperativeHandle, useLayoutEffect, useRef } from 'react'
import { locator } from '../../../shared/source/locate'
import type { SourceError } from '../../../shared/source/read'
import type { KeyPath } from '../../../shared/source/types'
import { EDITOR_OPTIONS, monaco } from '../../monaco/monaco'
import { useEditor } from '../../monaco/useEditor'
import { countsOf } from './counts'
import { selectorInsertion } from './insertion'
import { rangeIn } from './language'
import type { TrialState } from './useTrial'

export interface SourceEditorHandle {
  insertSelector(selector: string): void
  goTo(offset: number): void
}

interface Props {
  ref: Ref<SourceEditorHandle>
  id: string
  text: string
  errors: SourceError[]
  lastTrial: TrialState['last']
  onType: (text: string) => void
  /** A move is deliberate unless typing caused it. */
  onCursor: (path: KeyPath, isDeliberate: boolean) => void
}

/** Kept for each source that was opened, and with it the undo history. */
interface Document {
  model: monaco.editor.ITextModel
  view: monaco.editor.ICodeEditorViewState | null
  countIds: string[]
}

const documents = new Map<string, Document>()
const CURSOR_QUIET_MS = 60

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
  return editor
}

function newDocument(text: string): Document {
  const model = monaco.editor.createModel(text, 'yaml')
  model.updateOptions({
    insertSpaces: true,
    tabSize: 2,
    bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
  })
  return { model, view: null, countIds: [] }
}

const unified = (text: string) => text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n')

export function SourceEditor({ ref, id, text, errors, lastTrial, onType, onCursor }: Props) {
  const [element, editor] = useEditor(create)
  const isReplacing = useRef(false)
  const openDocument = useEffectEvent(() => documents.get(id) ?? newDocument(text))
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
    else {
      const start = locator(model.getValue()).rangeOf(['configurators', 0, 'path', 0])
      editor.setPosition(model.getPositionAt(start?.[1] ?? 0))
    }
    let timer = setTimeout(reportCursor, 0, false)
    const listeners = [
      model.onDidChangeContent(() => isReplacing.current || type(model.getValue())),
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
    }
  }, [editor, id])

  // A text from elsewhere (a discard, a restore, another's Save) comes in as an edit, so that it can be undone.
  useLayoutEffect(() => {
    const model = documents.get(id)?.model
    if (!editor || !model || unified(model.getValue()) === unified(text)) return
    const view = editor.saveViewState()
    isReplacing.current = true
    model.pushStackElement()
    model.pushEditOperations(null, [{ range: model.getFullModelRange(), text: unified(text) }], () => null)
    model.pushStackElement()
    isReplacing.current = false
    editor.restoreViewState(view)
  }, [editor, id, text])

  useEffect(() => {
    const model = documents.get(id)?.model
    if (!editor || !model) return
    const markers = errors.map(({ message, fix, line, column, range: [start, end] }) => {
      const offset = model.getOffsetAt({ lineNumber: line, column })
      return {
        ...rangeIn(model, [offset, offset + end - start]),
        message: `${message}\n${fix}`,
        severity: monaco.MarkerSeverity.Error,
      }
    })
    monaco.editor.setModelMarkers(model, 'source', markers)
  }, [editor, id, errors])

  useEffect(() => {
    const document = documents.get(id)
    // Counts for another text would land on the wrong lines; the last ones move along with the edits.
    if (!editor || !document || !lastTrial || unified(document.model.getValue()) !== unified(lastTrial.text)) return
    const { model } = document
    const decorations = countsOf(model.getValue(), lastTrial.trial).map(({ offset, label, tone, hover }) => {
      const { lineNumber } = model.getPositionAt(offset)
      const end = model.getLineMaxColumn(lineNumber)
      const after = {
        content: label.replaceAll(' ', '\u00a0'),
        inlineClassName: `count count-${tone}`,
        inlineClassNameAffectsLetterSpacing: true,
        cursorStops: monaco.editor.InjectedTextCursorStops.Left,
      }
      return {
        range: new monaco.Range(lineNumber, end, lineNumber, end),
        options: { after, showIfCollapsed: true, hoverMessage: { value: hover } },
      }
    })
    document.countIds = model.deltaDecorations(document.countIds, decorations)
  }, [editor, id, lastTrial])

  useImperativeHandle(ref, () => ({
    insertSelector(selector) {
      const [model, selection] = [editor?.getModel(), editor?.getSelection()]
      if (!editor || !model || !selection) return
      const [start, end] = [
        model.getOffsetAt(selection.getStartPosition()),
        model.getOffsetAt(selection.getEndPosition()),
      ]
      const insertion = selectorInsertion(model.getValue(), [start, end], selector)
      editor.pushUndoStop()
      editor.executeEdits('insert', [{ range: rangeIn(model, insertion.range), text: insertion.text }], ([edit]) =>
        edit ? [monaco.Selection.fromPositions(edit.range.getEndPosition())] : null,
      )
      editor.pushUndoStop()
      editor.revealRangeInCenterIfOutsideViewport(editor.getSelection() ?? selection)
      editor.focus()
    },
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

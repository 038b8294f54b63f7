import { useEffect, useEffectEvent, useMemo } from 'react'
import type { Range } from '../../shared/api'
import { monaco, READ_ONLY_OPTIONS } from './monaco'
import { offsetsOf, rangeFinder } from './positions'
import { useEditor } from './useEditor'

interface Props {
  label: string
  text: string
  language: string
  highlights?: Range[]
  /** The highlight to scroll to. */
  current?: number
  /** Called when the mouse ends a selection, or Enter is pressed on one. `end` is where it ends in the window. */
  onSelect?: (range: Range, end: DOMRect) => void
}

const create = (element: HTMLElement) =>
  monaco.editor.create(element, {
    ...READ_ONLY_OPTIONS,
    model: null,
    wrappingIndent: 'same',
    guides: { indentation: false },
  })

const RULER_MARK = { color: '#e8890c', position: monaco.editor.OverviewRulerLane.Full }

/** Read-only text with search. */
export function CodeView({ label, text, language, highlights, current = 0, onSelect }: Props) {
  const [element, editor] = useEditor(create)
  const toRange = useMemo(() => rangeFinder(text), [text])

  useEffect(() => {
    if (!editor) return
    const model = monaco.editor.createModel(text, language)
    model.updateOptions({ bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false } })
    editor.updateOptions({ ariaLabel: label })
    editor.setModel(model)
    return () => model.dispose()
  }, [editor, label, text, language])

  useEffect(() => {
    if (!editor || !highlights) return
    const ranges = highlights.map(toRange)
    const decorations = editor.createDecorationsCollection(
      ranges.map((range, index) => ({
        range,
        options: { className: index === current ? 'match current-match' : 'match', overviewRuler: RULER_MARK },
      })),
    )
    const shown = ranges[current]
    if (shown) editor.revealRangeNearTopIfOutsideViewport(shown, monaco.editor.ScrollType.Immediate)
    // Monaco keeps its place through a change of wrapping only once that place has been drawn.
    editor.render()
    return () => decorations.clear()
  }, [editor, toRange, highlights, current])

  const reportSelection = useEffectEvent(() => {
    const selection = editor?.getSelection()
    const end = selection && editor?.getScrolledVisiblePosition(selection.getPosition())
    const box = element.current?.getBoundingClientRect()
    if (!onSelect || !end || !box || selection.isEmpty()) return
    onSelect(offsetsOf(text, selection), new DOMRect(box.x + end.left, box.y + end.top, 0, end.height))
  })
  useEffect(() => {
    const listeners = [
      editor?.onMouseUp(({ event, target }) => {
        const { CONTENT_TEXT, CONTENT_EMPTY } = monaco.editor.MouseTargetType
        if (event.leftButton && [CONTENT_TEXT, CONTENT_EMPTY].includes(target.type)) reportSelection()
      }),
      editor?.onKeyDown((event) => {
        if (!event.equals(monaco.KeyCode.Enter) || !editor.hasTextFocus()) return
        event.preventDefault()
        event.stopPropagation()
        reportSelection()
      }),
    ]
    return () => {
      for (const listener of listeners) listener?.dispose()
    }
  }, [editor])

  return <div ref={element} className="editor" />
}

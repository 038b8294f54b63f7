import { useEffect, useMemo } from 'react'
import type { Range } from '../../shared/api'
import { monaco, READ_ONLY_OPTIONS } from './monaco'
import { rangeFinder } from './positions'
import { useEditor } from './useEditor'

interface Props {
  label: string
  text: string
  language: string
  highlights?: Range[]
  /** The highlight to scroll to. */
  current?: number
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
export function CodeView({ label, text, language, highlights, current = 0 }: Props) {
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
    return () => decorations.clear()
  }, [editor, toRange, highlights, current])

  return <div ref={element} className="editor" />
}

import { useEffect } from 'react'
import { monaco, READ_ONLY_OPTIONS } from './monaco'
import { useEditor } from './useEditor'

interface Side {
  label: string
  text: string
}

function create(element: HTMLElement) {
  const editor = monaco.editor.createDiffEditor(element, {
    ...READ_ONLY_OPTIONS,
    renderGutterMenu: false,
    renderOverviewRuler: false,
    ignoreTrimWhitespace: false,
    enableSplitViewResizing: false,
    useInlineViewWhenSpaceIsLimited: false,
  })
  editor.onDidUpdateDiff(() => editor.revealFirstDiff())
  const original = monaco.editor.createModel('', 'yaml')
  const modified = monaco.editor.createModel('', 'yaml')
  editor.setModel({ original, modified })
  const dispose = () => {
    editor.setModel(null)
    for (const part of [editor, original, modified]) part.dispose()
  }
  return { editor, original, modified, dispose }
}

/** Two source files side by side. */
export function DiffView({ before, after }: { before: Side; after: Side }) {
  const [element, diff] = useEditor(create)

  useEffect(() => {
    diff?.original.setValue(before.text)
    diff?.modified.setValue(after.text)
    diff?.editor.getOriginalEditor().updateOptions({ ariaLabel: before.label })
    diff?.editor.getModifiedEditor().updateOptions({ ariaLabel: after.label })
  }, [diff, before.text, before.label, after.text, after.label])

  return (
    <div className="diff">
      <header>
        <h3 className="caption">{before.label}</h3>
        <h3 className="caption">{after.label}</h3>
      </header>
      <div ref={element} className="editor" />
    </div>
  )
}

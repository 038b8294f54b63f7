import type { Trial } from '../../../shared/api'
import type { SourceError } from '../../../shared/source/read'
import { monaco } from '../../monaco/monaco'
import { type Count, countsOf } from './counts'
import { rangeIn } from './language'

// With a margin in its place, the cursor would be drawn beyond the gap.
const GAP = { content: '\u00a0', cursorStops: monaco.editor.InjectedTextCursorStops.Left }

const unified = (text: string) => text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n')

/** A source's text in the editor, with its undo history, error markers and counts. */
export class SourceDocument {
  readonly model: monaco.editor.ITextModel
  view: monaco.editor.ICodeEditorViewState | null = null
  #isReplacing = false
  #counts: Count[] = []
  /** The first character of each counted step or rule, which Monaco tracks through edits. */
  #anchorIds: string[] = []
  #badgeIds: string[] = []

  constructor(text: string) {
    this.model = monaco.editor.createModel(text, 'yaml')
    this.model.updateOptions({ insertSpaces: true, tabSize: 2 })
    this.model.onDidChangeContent(() => this.#drawCounts())
  }

  onTyped(listener: (text: string) => void): monaco.IDisposable {
    return this.model.onDidChangeContent(() => this.#isReplacing || listener(this.model.getValue()))
  }

  holds(text: string): boolean {
    return unified(this.model.getValue()) === unified(text)
  }

  /** As an edit, so that it can be undone. */
  replace(text: string): void {
    const { model } = this
    this.#isReplacing = true
    model.pushStackElement()
    model.pushEditOperations(null, [{ range: model.getFullModelRange(), text: unified(text) }], () => null)
    model.pushStackElement()
    this.#isReplacing = false
  }

  markErrors(errors: SourceError[]): void {
    const markers = errors.map(({ message, fix, line, column, range: [start, end] }) => {
      const offset = this.model.getOffsetAt({ lineNumber: line, column })
      const range = rangeIn(this.model, [offset, offset + end - start])
      return { ...range, message: `${message}\n${fix}`, severity: monaco.MarkerSeverity.Error }
    })
    monaco.editor.setModelMarkers(this.model, 'source', markers)
  }

  /** The trial must be of the text that the document now holds. */
  showCounts(trial: Trial): void {
    const { model } = this
    const options = { stickiness: monaco.editor.TrackedRangeStickiness.NeverGrowsWhenTypingAtEdges }
    this.#counts = countsOf(model.getValue(), trial)
    const anchors = this.#counts.map(({ offset }) => ({ range: rangeIn(model, [offset, offset + 1]), options }))
    this.#anchorIds = model.deltaDecorations(this.#anchorIds, anchors)
    this.#drawCounts()
  }

  #drawCounts(): void {
    const { model } = this
    const linesSeen = new Set<number>()
    const badges = this.#counts.flatMap(({ label, tone, hover }, index) => {
      const anchor = model.getDecorationRange(this.#anchorIds[index] ?? '')
      if (!anchor || anchor.isEmpty()) return []
      const line = anchor.startLineNumber
      const end = model.getLineMaxColumn(line)
      const before = linesSeen.has(line) ? null : GAP
      linesSeen.add(line)
      const after = {
        content: label.replaceAll(' ', '\u00a0'),
        inlineClassName: `count count-${tone}`,
        inlineClassNameAffectsLetterSpacing: true,
        cursorStops: monaco.editor.InjectedTextCursorStops.None,
      }
      return {
        range: new monaco.Range(line, end, line, end),
        options: { before, after, showIfCollapsed: true, hoverMessage: { value: hover } },
      }
    })
    this.#badgeIds = model.deltaDecorations(this.#badgeIds, badges)
  }
}

import type { Range } from '../../../shared/api'
import { completionsAt, helpAt } from '../../../shared/source/assist'
import { monaco } from '../../monaco/monaco'

export const rangeIn = (model: monaco.editor.ITextModel, [start, end]: Range): monaco.Range =>
  monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end))

const { CompletionItemKind } = monaco.languages

monaco.languages.registerCompletionItemProvider('yaml', {
  provideCompletionItems(model, position) {
    const before = model.getLineContent(position.lineNumber).slice(0, position.column - 1)
    const wordLength = /[\w/]*$/.exec(before)?.[0].length ?? 0
    const range = monaco.Range.fromPositions(position.delta(0, -wordLength), position)
    const suggestions = completionsAt(model.getValue(), model.getOffsetAt(position)).map((completion, index) => ({
      label: { label: completion.label, description: completion.description },
      insertText: completion.insertText,
      documentation: completion.description,
      kind: completion.kind === 'key' ? CompletionItemKind.Property : CompletionItemKind.Value,
      sortText: String(index).padStart(4, '0'),
      range,
    }))
    return { suggestions }
  },
})

monaco.languages.registerHoverProvider('yaml', {
  provideHover(model, position) {
    const help = helpAt(model.getValue(), model.getOffsetAt(position))
    return (
      help && {
        range: rangeIn(model, help.range),
        contents: [{ value: `**${help.key}**` }, { value: help.description }],
      }
    )
  },
})

import type { RefObject } from 'react'
import type { SourceEditorHandle } from './SourceEditor'
import type { Editing } from './useEditing'

/** The open source file, for what edits it from outside the editor. */
export type SourceFile = Pick<SourceEditorHandle, 'write' | 'undo' | 'redo'> & Pick<Editing, 'current'>

export const fileOf = ({ current }: Editing, editor: RefObject<SourceEditorHandle | null>): SourceFile => ({
  current,
  write: (text, path) => editor.current?.write(text, path),
  undo: () => editor.current?.undo(),
  redo: () => editor.current?.redo(),
})

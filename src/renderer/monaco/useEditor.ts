import { useComputedColorScheme } from '@mantine/core'
import { type RefObject, useLayoutEffect, useRef, useState } from 'react'
import { monaco } from './monaco'

/** Keeps an editor in the returned element for as long as that is mounted. `create` must not change. */
export function useEditor<Editor extends monaco.IDisposable>(
  create: (element: HTMLElement) => Editor,
): [RefObject<HTMLDivElement | null>, Editor | undefined] {
  const element = useRef<HTMLDivElement>(null)
  const [editor, setEditor] = useState<Editor>()
  const scheme = useComputedColorScheme('light', { getInitialValueInEffect: false })

  useLayoutEffect(() => monaco.editor.setTheme(scheme), [scheme])
  useLayoutEffect(() => {
    if (!element.current) return
    const created = create(element.current)
    setEditor(created)
    return () => created.dispose()
  }, [create])
  return [element, editor]
}

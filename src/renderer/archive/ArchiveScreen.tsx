import { type Ref, use, useImperativeHandle, useRef, useState } from 'react'
import type { SearchQuery } from '../../shared/archive'
import { IsOnScreen } from '../common/Screen'
import { Desk, type Exits } from './Desk'
import { focusIn } from './useDeskKeys'
import { useView } from './useView'
import './archive.css'

export interface ArchiveHandle {
  focus(): void
  search(query: SearchQuery): void
  openItem(id: string): void
}

/** It asks the server nothing until it is first shown. From then on it keeps its place, also out of sight. */
export function ArchiveScreen({ ref, ...exits }: Exits & { ref: Ref<ArchiveHandle> }) {
  const isShown = use(IsOnScreen)
  const [wasShown, setWasShown] = useState(false)
  if (isShown && !wasShown) setWasShown(true)
  const [view, moves] = useView()
  const root = useRef<HTMLDivElement>(null)

  useImperativeHandle(ref, () => ({
    focus: () => focusIn(root, 'results'),
    search: moves.search,
    openItem(id) {
      moves.search({ text: '' })
      moves.open(id)
    },
  }))
  return (
    <div ref={root} className="archive">
      {wasShown && <Desk {...{ root, view, moves }} {...exits} />}
    </div>
  )
}

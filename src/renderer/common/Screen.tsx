import { createContext, type ReactNode } from 'react'

export const IsOnScreen = createContext(true)

/** Out of sight it keeps its state, its sizes and its running work, but hears no keys. */
export function Screen({ isShown, children }: { isShown: boolean; children: ReactNode }) {
  return (
    <div className="screen" inert={!isShown}>
      <IsOnScreen value={isShown}>{children}</IsOnScreen>
    </div>
  )
}

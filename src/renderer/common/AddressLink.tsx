import type { ReactNode } from 'react'
import { shortAddress } from './format'

interface Props {
  url: string
  onOpen: (url: string) => void
  /** Addresses of this one's origin are shown without it. */
  base?: string
  tabIndex?: number
  children?: ReactNode
}

/** Opens a site's address in the page console. It has no `href`, so the browser itself can never follow it. */
export function AddressLink({ url, onOpen, base, tabIndex, children }: Props) {
  return (
    <button
      type="button"
      className="link"
      dir={children ? undefined : 'ltr'}
      title={url}
      tabIndex={tabIndex}
      onClick={() => onOpen(url)}
    >
      {children ?? shortAddress(url, base)}
    </button>
  )
}

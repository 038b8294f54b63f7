import { IconAlignLeft } from '@tabler/icons-react'
import type { Item } from '../../shared/item'
import type { Loadable } from '../api/queries'
import { Blank, Loaded } from './Blank'
import { SandboxFrame } from './SandboxFrame'

interface Props {
  item: Item
  /** From `useItemPreview`. */
  preview: Loadable<string>
  onOpen: (url: string) => void
  onDocument?: (document: Document) => void
}

/** An item's content, or else its summary. */
export function ItemContent({ item: { content, summary }, preview, ...frame }: Props) {
  if (content) {
    return (
      <Loaded state={preview}>
        {(path) => <SandboxFrame title="Content of the item" previewPath={path} {...frame} />}
      </Loaded>
    )
  }
  if (!summary) return <Blank icon={IconAlignLeft} title="This item has no content" />
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <p className="scroll item-summary" dir="auto" tabIndex={0}>
      {summary}
    </p>
  )
}

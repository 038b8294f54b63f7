import { useComputedColorScheme } from '@mantine/core'
import { skipToken, useQuery } from '@tanstack/react-query'
import type { DraftRef } from '../../shared/api'
import type { Item } from '../../shared/item'
import { call } from './client'
import { type Loadable, loadable } from './queries'

/** The path of the frame that shows an item's content. */
export function useItemPreview(item: Item | undefined, source: DraftRef): Loadable<string> {
  const dark = useComputedColorScheme('light', { getInitialValueInEffect: false }) === 'dark'
  const query = useQuery({
    queryKey: ['item-preview', item?.id, item?.content, dark],
    queryFn: item?.content ? () => call('previewItem', { item, source, dark }) : skipToken,
    select: ({ previewPath }) => previewPath,
    gcTime: 0,
  })
  return loadable(query)
}

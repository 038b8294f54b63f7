import { queryOptions } from '@tanstack/react-query'
import { call } from '../api/client'
import { queryClient, STORED } from '../api/queries'

// Not kept, since a form starts from what it is first given, and a command may have changed that.
export const settingsQuery = queryOptions({
  queryKey: [STORED, 'settings'],
  queryFn: () => call('getSettings', undefined),
  gcTime: 0,
})

/** Waits for a change, and then until it shows. */
export async function saving<Result>(change: Promise<Result>): Promise<Result> {
  const result = await change
  await queryClient.invalidateQueries({ queryKey: settingsQuery.queryKey })
  return result
}

import { Button } from '@mantine/core'
import { queryClient } from '../api/queries'

const repeatFailedCalls = () =>
  queryClient.refetchQueries({ type: 'active', predicate: ({ state }) => state.status === 'error' })

export function TryAgain({ onClick = repeatFailedCalls }: { onClick?: () => unknown }) {
  return (
    <Button variant="default" size="compact-xs" onClick={() => onClick()}>
      Try again
    </Button>
  )
}

import { MantineProvider } from '@mantine/core'
import { Notifications } from '@mantine/notifications'
import { QueryClientProvider } from '@tanstack/react-query'
import { queryClient } from '../api/queries'
import { Screens } from './Screens'
import { theme } from './theme'

export function App() {
  return (
    <QueryClientProvider client={queryClient}>
      <MantineProvider theme={theme} defaultColorScheme="auto">
        <Notifications position="top-center" limit={3} containerWidth={340} />
        <Screens />
      </MantineProvider>
    </QueryClientProvider>
  )
}

import { call } from '../api/client'
import { act } from '../common/notify'

export const pauseSchedule = (paused: boolean): void => act(() => call('pauseSchedule', { paused }))

import { call } from '../api/client'
import { act } from '../common/notify'

export const pauseSchedule = (paused: boolean): void => act(() => call('pauseSchedule', { paused }))

export const scanAll = (): void => act(() => call('startScans', {}))

export const stopScans = (): void => act(() => call('stopScans', undefined))

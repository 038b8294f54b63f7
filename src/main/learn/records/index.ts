export { recordsOf } from './records'
export { findRegions } from './regions'
export { structureOfRegion } from './structure'
export type { Region } from './types'

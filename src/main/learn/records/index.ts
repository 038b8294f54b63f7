export { recordsOf, recordsOfRegion } from './records'
export { findRegions } from './regions'
export { structureOfRegion } from './structure'
export type { Entry, PageRecord, Region } from './types'

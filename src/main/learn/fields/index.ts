export { judgeColumn } from './judge'
export { learnField, learnFields, locate } from './learn'
export { type FieldReport, learnStructure, type TypedValue } from './typed/structure'

export { type Judgement, judgeColumn } from './judge'
export { learnField, learnFields, locate } from './learn'

export { runPageTask as default } from './page-tasks'

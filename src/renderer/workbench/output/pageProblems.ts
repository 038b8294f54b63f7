import type { Problem } from '../../../shared/problem'
import type { PageConsole } from '../console/usePageConsole'

/** What the output says is wrong with the page on view, or else why no sample page came. */
export function pageProblems({ problem, page, isLoading }: PageConsole, ofSample: Problem | undefined): Problem[] {
  if (problem) return [problem]
  if (page) return page.problems
  return ofSample && !isLoading ? [ofSample] : []
}

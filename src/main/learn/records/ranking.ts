import { firstIndex } from '../../page/nodes'
import type { Page } from '../../page/page'
import { mean, shareOf, sum } from './counts'
import type { Candidate, Member } from './rating'
import { shapeLikeness, shapeOf } from './shape'
import { spanOfRun } from './types'

/** Of two readings of the same markup, keeps the better: cards or their rows, posts or their paragraphs. Best first. */
export function withoutOverlaps(page: Page, candidates: Candidate[]): Candidate[] {
  const { elements } = page.tree
  const taken = new Uint8Array(elements.length)
  function idsOf({ nodes }: Member): [number, number] {
    const { end } = spanOfRun(nodes)
    return [nodes[0].id, firstIndex(elements, ({ start }) => start >= end)]
  }
  return candidates
    .toSorted((a, b) => b.score - a.score)
    .flatMap((candidate) => {
      const members = candidate.members.filter((member) => !taken.subarray(...idsOf(member)).includes(1))
      if (members.length < Math.max(2, candidate.members.length * 0.6)) return []
      for (const member of members) taken.fill(1, ...idsOf(member))
      return { ...candidate, members }
    })
}

/** Equal for the addresses of one kind of page. */
function addressForm(key: string): string {
  const [host = '', ...segments] = key.replace(/\?.*/, '').split('/')
  const form = segments.map((segment) => (/^\d+$/.test(segment) ? '0' : 'a')).join('')
  return `${host.split('.').slice(-2).join('.')} ${form.replace(/a+/g, segments.length > 3 ? 'a' : '$&')}`
}

const formsOf = ({ members }: Candidate) =>
  members.flatMap(({ headline }) => (headline ? addressForm(headline.key) : []))
const meanValue = ({ members }: Candidate) => mean(members.map(({ value }) => value))

function isAlike(a: Candidate, b: Candidate): boolean {
  const [first, second] = [a, b].map(({ members }) => members[0] && shapeOf(members[0].nodes[0]))
  return !!first && !!second && first.paths.size > 3 && shapeLikeness(first, second) > 0.8
}

/** The best region, and those that go on with it: like blocks, or on a front page every block of stories. */
export function mainCandidates([best, ...others]: Candidate[]): Candidate[] {
  if (!best) return []
  if (best.kind === 'posts') return [best]
  const forms = new Set(formsOf(best))
  const kin = others.filter(
    (other) =>
      other.kind === 'links' &&
      other.prominence >= best.prominence * 0.8 &&
      meanValue(other) >= 12 &&
      shareOf(formsOf(other), (form) => forms.has(form)) >= 0.5,
  )
  const isFrontPage = sum(kin.map(({ score }) => score)) > best.score * 0.6
  return [best, ...kin.filter((other) => isFrontPage || isAlike(best, other))]
}

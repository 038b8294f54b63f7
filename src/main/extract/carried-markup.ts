import type { RuleObject } from '../../shared/source/types'

const HAS_TAGS = /<\/[a-z][\w-]*>|<(?:p|br|hr|img)(?:\s[^<>]*)?\/?>/i
const HAS_ENTITIES = /&(?:#\d+|#x[\da-f]+|[a-z]{2,8});/i

/** JSON and XML carry some texts as HTML and others plain, and seldom say which. `type: text` says it. */
export function markupIn(text: string, { type }: RuleObject): 'tags' | 'entities' | null {
  if (type === 'text') return null
  return HAS_TAGS.test(text) ? 'tags' : HAS_ENTITIES.test(text) ? 'entities' : null
}

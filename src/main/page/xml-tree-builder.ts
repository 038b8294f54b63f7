import { LIMITS } from '../../shared/limits'
import { type Attributes, TreeBuilder } from './tree-builder'

const ENTRY = /^(?:[\w.-]+:)?(?:item|entry|url|sitemap)$/i
/** No document means to nest this deep, and an entry that begins here still has room for its parts. */
const DEEPEST_ENTRY = LIMITS.treeDepth / 8

/** A feed that never closes its entries nests each in the last, and the depth limit would part them from their values. */
export class XmlTreeBuilder extends TreeBuilder {
  override openTag(name: string, attribs: Attributes, start: number, end: number, closesItself: boolean): void {
    if (this.open.depth >= DEEPEST_ENTRY && ENTRY.test(name)) this.close(name, start, start)
    super.openTag(name, attribs, start, end, closesItself)
  }
}

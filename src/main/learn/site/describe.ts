import type { GroupKind, PageGroup } from '../../../shared/site-map'
import type { Structure } from '../../../shared/source/types'
import { contextOf, type Settings } from '../../extract/context'
import { readTarget } from '../../extract/target'
import type { Page } from '../../page/page'
import { findRegions, structureOfRegion } from '../records'
import { structureOfTemplate } from '../templates/structure'
import { summaryOf } from '../templates/summary'
import { compareTemplates } from '../templates/template'

/** The first page's main list, if the same rules cut items from every page. */
function listStructure(pages: Page[], settings: Settings): Structure {
  const [first] = pages
  const [region] = first ? findRegions(first) : []
  const structure = first && region && structureOfRegion(first, region)
  if (!structure) return {}
  const cutsItems = (page: Page) =>
    readTarget(contextOf(page, settings, structure), { structure, settings }).readings[0]
  return pages.every(cutsItems) ? structure : {}
}

/** The template of a group's sample pages, and the structure that reads them. */
export function describeGroup(
  kind: GroupKind,
  pages: Page[],
  settings: Settings,
): Pick<PageGroup, 'structure' | 'template'> {
  const template = compareTemplates(pages)
  return {
    structure: kind === 'listing' ? listStructure(pages, settings) : structureOfTemplate(template, settings),
    template: pages.length > 1 ? summaryOf(template) : [],
  }
}

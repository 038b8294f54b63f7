import type { FieldRules, Rule, StepObject } from '../../../shared/source/types'
import { contextOf, type Settings } from '../../extract/context'
import { entrySpans } from '../../extract/entries'
import { type CoreValues, readFields } from '../../extract/fields'
import { followStep, type Link } from '../../extract/links'
import type { Element } from '../../page/nodes'
import { elementsIn, wholePage } from '../../page/span'
import { namedSteps, tagOf } from '../rules/selector'
import { pageKey } from './addresses'
import type { Lead, Leads } from './leads'
import type { Sample } from './samples'

const MOST_ENTRY_ELEMENTS = 200

/** Tries rules as the scanner would run them, on a listing and its samples. */
export class Trial {
  /** What the step takes with no entry rules, by page key. */
  readonly links: Map<string, Link>

  constructor(
    readonly leads: Leads,
    readonly step: StepObject,
    readonly samples: Sample[],
    readonly settings: Settings,
  ) {
    this.links = this.follow()
  }

  follow(entry?: FieldRules): Map<string, Link> {
    const { links } = followStep(contextOf(this.leads.page, this.settings, {}), { ...this.step, entry }, [])
    return new Map(links.map((link) => [pageKey(link.url), link]))
  }

  /** What a rule gives on each sample. */
  values<Field extends keyof CoreValues>(field: Field, rule: Rule): CoreValues[Field][] {
    return this.samples.map(
      ({ page }) => readFields(contextOf(page, this.settings, {}), { [field]: rule }, wholePage(page), []).core[field],
    )
  }

  /** Selectors for the elements in the samples' entries that pass a test, the plainest first. */
  entrySelectors(passes: (element: Element, lead: Lead) => boolean): string[] {
    const taken = this.leads.all.filter(({ key }) => this.links.has(key))
    const entryAround = entrySpans(taken.map(({ anchors }) => anchors.map(({ element }) => element)))
    const found = taken.slice(0, 3).flatMap((lead) =>
      lead.anchors.slice(0, 3).flatMap(({ element }) => {
        const entry = entryAround(element)
        const inside = elementsIn(this.leads.page, entry).slice(0, MOST_ENTRY_ELEMENTS)
        return [...inside, ...(entry.element ? [entry.element] : [])].filter((each) => passes(each, lead))
      }),
    )
    const asChild = (element: Element) =>
      element.parent?.type === 'tag' ? namedSteps(element.parent).map((outer) => `${outer} ${tagOf(element)}`) : []
    return [...new Set([...found.flatMap(namedSteps), ...found.flatMap(asChild), ...found.map(tagOf)])]
  }
}

/** How one field is read: by a rule on the article, by one on its entry, not at all, or (with neither) automatically. */
export interface Choice {
  own?: Rule | false
  entry?: Rule
}

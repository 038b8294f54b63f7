import { bestOf } from '../../../shared/counts'
import { groupBy } from '../../../shared/group-by'
import { absorb, type Profile, profilesOf, textLikeness } from './profile'
import type { SitePage } from './walk'

const WEIGHTS = { address: 0.3, tagPaths: 0.6, inLinks: 0.1 }
/** Without tag paths to go by, addresses and in-links share their weight. */
const UNREAD_WEIGHTS = { address: 0.8, inLinks: 0.2 }
const LEAST_LIKENESS = 0.76
/** Pages of one skeleton are alike in address to begin with, so more is asked of them. */
const LEAST_LIKENESS_IN_SEED = 0.82
const KIND_GAP_COST = 0.3
/** How many neighbours in a sorted order each cluster is compared with, in place of all pairs. */
const NEIGHBOURS = 8
const MOST_SEEDS_TRIED = 24
const SAMPLES = 3

const skeletonIn = ({ skeleton }: Profile) => skeleton
const pathOf = (url: string) => url.replace(/^.*?\/\/[^/]*/, '')

function likenessOf(a: Profile, b: Profile): number {
  const address = textLikeness(a.spelling, b.spelling)
  const inLinks = a.inLinks.likeness(b.inLinks)
  if (a.readCount === 0 || b.readCount === 0) return UNREAD_WEIGHTS.address * address + UNREAD_WEIGHTS.inLinks * inLinks
  const kindGap = Math.abs(a.articleSum / a.readCount - b.articleSum / b.readCount)
  const tagPaths = a.tagPaths.likeness(b.tagPaths) - KIND_GAP_COST * kindGap
  return WEIGHTS.address * address + WEIGHTS.tagPaths * tagPaths + WEIGHTS.inLinks * inLinks
}

/** The lowest level: pages whose addresses have one skeleton, parted by their tag paths and in-links. */
function seedsOf(profiles: Profile[]): Profile[] {
  const seeds: Profile[] = []
  for (const profile of profiles.filter(({ readCount }) => readCount > 0)) {
    const nearest = bestOf(seeds.slice(0, MOST_SEEDS_TRIED), (seed) => likenessOf(seed, profile))
    if (nearest && likenessOf(nearest, profile) >= LEAST_LIKENESS_IN_SEED) absorb(nearest, profile)
    else seeds.push(profile)
  }
  const largest = seeds.toSorted((a, b) => b.readCount - a.readCount).slice(0, NEIGHBOURS)
  for (const profile of profiles.filter(({ readCount }) => readCount === 0)) {
    const url = pathOf(profile.pages[0]?.url ?? '')
    const nearness = (seed: Profile) =>
      seed.inLinks.likeness(profile.inLinks) +
      Math.max(...seed.pages.slice(0, SAMPLES).map((page) => textLikeness(url, pathOf(page.url)))) +
      seed.pages.length / profiles.length
    const nearest = largest.length > 1 ? bestOf(largest, nearness) : (largest[0] ?? seeds[0])
    if (nearest) absorb(nearest, profile)
    else seeds.push(profile)
  }
  return seeds
}

/** Clusters that lie near each other when sorted by address, by address backwards, or by their rarer tag paths. */
function neighbourPairs(clusters: Profile[]): [Profile, Profile][] {
  const backwards = (cluster: Profile) => skeletonIn(cluster).split('/').reverse().join('/')
  const markup = ({ tagPaths, readCount }: Profile) =>
    [...tagPaths.values].flatMap(([path, sum]) => (sum > readCount / 2 ? path : [])).join()
  const orders = [
    sortedBy(clusters, skeletonIn),
    sortedBy(clusters, backwards),
    sortedBy(
      clusters.filter(({ readCount }) => readCount > 0),
      markup,
    ),
  ]
  const largest = clusters.toSorted((a, b) => b.pages.length - a.pages.length).slice(0, NEIGHBOURS)
  const pairsOf = (cluster: Profile, others: Profile[]) => others.map((other): [Profile, Profile] => [cluster, other])
  return [
    ...orders.flatMap((order) => order.flatMap((each, at) => pairsOf(each, order.slice(at + 1, at + 1 + NEIGHBOURS)))),
    ...largest.flatMap((each) => pairsOf(each, clusters)),
  ]
}

function sortedBy(clusters: Profile[], keyOf: (cluster: Profile) => string): Profile[] {
  const keyed = clusters.map((cluster) => ({ cluster, key: keyOf(cluster) }))
  return keyed.sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key))).map(({ cluster }) => cluster)
}

/** One level of the hierarchy: joins neighbours, the likest first, where they are still alike by their turn. */
function joinLevel(clusters: Profile[]): Profile[] {
  const joinedTo = new Map<Profile, Profile>()
  const rootOf = (cluster: Profile): Profile => {
    const above = joinedTo.get(cluster)
    return above ? rootOf(above) : cluster
  }
  const pairs = neighbourPairs(clusters)
    .map((pair) => ({ pair, likeness: likenessOf(...pair) }))
    .filter(({ likeness }) => likeness >= LEAST_LIKENESS)
  for (const { pair } of pairs.sort((a, b) => b.likeness - a.likeness)) {
    const [a, b] = [rootOf(pair[0]), rootOf(pair[1])]
    if (a === b || likenessOf(a, b) < LEAST_LIKENESS) continue
    const [large, small] = a.pages.length >= b.pages.length ? [a, b] : [b, a]
    absorb(large, small)
    joinedTo.set(small, large)
  }
  return clusters.filter((cluster) => !joinedTo.has(cluster))
}

/** Agglomerative clustering of a site's pages, read or only seen. */
export function clusterPages(pages: SitePage[]): SitePage[][] {
  let clusters = [...groupBy(profilesOf(pages), skeletonIn).values()].flatMap(seedsOf)
  for (let count = Number.POSITIVE_INFINITY; clusters.length < count; ) {
    count = clusters.length
    clusters = joinLevel(clusters)
  }
  return clusters.map((cluster) => cluster.pages)
}

import { groupBy } from '../../shared/group-by'
import type { PlacedGroup } from './groups'

type Sized = Pick<PlacedGroup, 'id' | 'size' | 'depth' | 'parentId'>

/** A group's shape has its centre at `x` and `y`, and its label under it. All lengths are pixels. */
export interface Spot {
  id: number
  column: number
  x: number
  y: number
  radius: number
}

export interface Layout {
  width: number
  height: number
  columnWidth: number
  /** Down each column, from left to right. */
  spots: Spot[]
  bands: { depth: number; left: number; width: number }[]
}

export const LABEL_HEIGHT = 34
const HEADING_HEIGHT = 34
const LEAST_COLUMN_WIDTH = 124
const LEAST_RADIUS = 11
const LEAST_GAP = 10
const MOST_GAP = 56
/** From this many groups on, shapes are drawn smaller. */
const CROWD = 20
/** The size that earns the largest shape, on a site that has no larger group. */
const LARGE_GROUP = 30

const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0)

/** A band for each depth. One with too many groups for the height is folded into columns, as far as the width goes. */
export function layOut(groups: Sized[], room: { width: number; height: number }): Layout {
  const largest = Math.max(LARGE_GROUP, ...groups.map(({ size }) => size))
  const mostRadius = groups.length < CROWD ? 46 : 32
  const radiusOf = ({ size }: Sized) => LEAST_RADIUS + (mostRadius - LEAST_RADIUS) * Math.sqrt((size - 1) / largest)
  const heightOf = (members: Sized[]) => sum(members.map((group) => 2 * radiusOf(group) + LABEL_HEIGHT + LEAST_GAP))

  const bands = [...groupBy(groups, ({ depth }) => depth)]
    .sort(([a], [b]) => a - b)
    .map(([depth, members]) => ({ depth, members, columnCount: 1 }))
  const columnHeight = ({ members, columnCount }: (typeof bands)[number]) =>
    (heightOf(members) / members.length) * Math.ceil(members.length / columnCount)
  for (let spare = Math.floor(room.width / LEAST_COLUMN_WIDTH) - bands.length; spare > 0; spare--) {
    const [tallest] = bands.toSorted((a, b) => columnHeight(b) - columnHeight(a))
    if (!tallest || columnHeight(tallest) <= room.height - HEADING_HEIGHT) break
    tallest.columnCount = Math.min(tallest.columnCount + 1, tallest.members.length)
  }

  const rankById = new Map<number | null, number>()
  const columns = bands.flatMap(({ members, columnCount }) => {
    // In the order of their parents, arrows cross least.
    const rankOfParent = ({ parentId }: Sized) => rankById.get(parentId) ?? 0
    const ordered = members.toSorted((a, b) => rankOfParent(a) - rankOfParent(b) || b.size - a.size)
    for (const { id } of ordered) rankById.set(id, rankById.size)
    return Array.from({ length: columnCount }, (_, at) => ordered.filter((_, rank) => rank % columnCount === at))
  })

  const columnWidth = Math.max(LEAST_COLUMN_WIDTH, room.width / columns.length)
  const height = Math.max(room.height, HEADING_HEIGHT + Math.max(...columns.map(heightOf)))
  // A short column stays in the first screenful of a picture that scrolls.
  const spots = columns.flatMap((members, column) => {
    const free = Math.max(0, room.height - HEADING_HEIGHT - heightOf(members))
    const gap = Math.min(MOST_GAP, free / (members.length + 1))
    let top = HEADING_HEIGHT + (free - gap * (members.length - 1)) / 2
    return members.map((group) => {
      const radius = radiusOf(group)
      const spot = { id: group.id, column, x: (column + 0.5) * columnWidth, y: top + LEAST_GAP / 2 + radius, radius }
      top += heightOf([group]) + gap
      return spot
    })
  })

  return {
    width: columns.length * columnWidth,
    height,
    columnWidth,
    spots,
    bands: bands.map(({ depth, columnCount }, at) => ({
      depth,
      left: columnWidth * sum(bands.slice(0, at).map((band) => band.columnCount)),
      width: columnWidth * columnCount,
    })),
  }
}

/** The nearest spot in the next column to the left or the right. */
export function beside(spots: Spot[], from: Spot, side: 1 | -1): Spot | undefined {
  const distance = ({ y }: Spot) => Math.abs(y - from.y)
  return spots.filter(({ column }) => column === from.column + side).sort((a, b) => distance(a) - distance(b))[0]
}

const ARROW_GAP = 6
/** Arrows that run back keep below those that run on. */
const BACK_OFFSET = 7

/** The nearest height at which an arrow passes between the groups of a column. */
function passage(spots: Spot[], column: number, y: number): number {
  const taken = spots
    .filter((spot) => spot.column === column)
    .map((spot) => [spot.y - spot.radius - LEAST_GAP, spot.y + spot.radius + LABEL_HEIGHT + LEAST_GAP] as const)
  const [above, below] = taken.find(([top, bottom]) => top < y && y < bottom) ?? [y, y]
  return y - above < below - y ? above : below
}

/** An SVG path from the side of one shape to the side of another. */
export function arrowPath(from: Spot, to: Spot, { spots, columnWidth }: Layout): string {
  const leaves = to.column < from.column ? -1 : 1
  const enters = to.column > from.column ? -1 : 1
  const drop = to.column > from.column ? 0 : BACK_OFFSET
  const [x1, y1] = [from.x + leaves * (from.radius + ARROW_GAP / 2), from.y + drop]
  const [x2, y2] = [to.x + enters * (to.radius + ARROW_GAP), to.y + drop]
  const reach = leaves === enters ? Math.min(columnWidth / 2, 90 + Math.abs(y2 - y1) / 5) : Math.abs(x2 - x1) / 2
  const skipsColumn = Math.abs(to.column - from.column) === 2
  const middle = (y1 + y2) / 2
  // A curve's middle follows its control points three quarters of the way.
  const sag = skipsColumn ? (passage(spots, from.column + leaves, middle) - middle) / 0.75 : 0
  return `M${x1},${y1} C${x1 + leaves * reach},${y1 + sag} ${x2 + enters * reach},${y2 + sag} ${x2},${y2}`
}

import { useElementSize } from '@mantine/hooks'
import { type KeyboardEvent, useEffect, useId, useMemo } from 'react'
import { counted } from '../../shared/counted'
import type { GroupLink } from '../../shared/site-map'
import { handleKeys } from '../common/shortcuts'
import { KIND_LABELS, type PlacedGroup } from './groups'
import { arrowPath, beside, LABEL_HEIGHT, layOut, type Spot } from './layout'
import { KindMark, Shape } from './Shape'

/** Past this, only the chosen group's arrows are drawn, and the one by which each group was found. */
const MOST_ARROWS = 30
const MOST_LABEL_WIDTH = 170
const RING_GAP = 4

interface Props {
  groups: PlacedGroup[]
  links: GroupLink[]
  chosenId: number
  onChoose: (id: number) => void
}

const headingOf = (depth: number) => (depth === 0 ? 'Start' : `${counted(depth, 'link')} away`)

/** One tab stop, in which the arrow keys go from group to group. */
export function GroupPicture({ groups, links, chosenId, onChoose }: Props) {
  const id = useId()
  const { ref, width, height } = useElementSize()
  const layout = useMemo(() => layOut(groups, { width, height }), [groups, width, height])
  const { spots } = layout
  const spotById = new Map(spots.map((spot) => [spot.id, spot]))
  const labelWidth = Math.min(MOST_LABEL_WIDTH, layout.columnWidth - 10)

  useEffect(() => {
    document.getElementById(id + chosenId)?.scrollIntoView({ block: 'nearest', inline: 'nearest' })
  }, [id, chosenId])

  function onKeyDown(event: KeyboardEvent) {
    const from = spotById.get(chosenId)
    if (!from) return
    const goTo = (spot: Spot | undefined) => () => spot && onChoose(spot.id)
    handleKeys(event.nativeEvent, {
      ArrowDown: goTo(spots[spots.indexOf(from) + 1]),
      ArrowUp: goTo(spots[spots.indexOf(from) - 1]),
      ArrowRight: goTo(beside(spots, from, 1)),
      ArrowLeft: goTo(beside(spots, from, -1)),
      Home: goTo(spots[0]),
      End: goTo(spots.at(-1)),
    })
  }

  const isCrowded = links.length > MOST_ARROWS
  const isChosen = ({ from, to }: GroupLink) => from === chosenId || to === chosenId
  const arrows = links
    .filter((link) => !isCrowded || isChosen(link) || groups[link.to]?.parentId === link.from)
    .sort((a, b) => Number(isChosen(a)) - Number(isChosen(b)))

  function renderArrow(link: GroupLink) {
    const [from, to] = [spotById.get(link.from), spotById.get(link.to)]
    if (!from || !to || from === to) return null
    return (
      <path
        key={`${from.id} ${to.id}`}
        className="arrow"
        d={arrowPath(from, to, layout)}
        data-chosen={isChosen(link)}
        strokeWidth={isCrowded && !isChosen(link) ? 0.75 : Math.min(3, 1 + Math.log10(link.count))}
        markerEnd={`url(#${id}head)`}
      />
    )
  }

  function renderGroup({ id: groupId, x, y, radius }: Spot) {
    const group = groups[groupId]
    if (!group) return null
    const { kind, name, size, readCount, samples } = group
    const description = `${KIND_LABELS[kind]} at ${name}, ${counted(size, 'page')}`
    return (
      <g
        key={groupId}
        id={id + groupId}
        role="option"
        aria-label={`${KIND_LABELS[kind]}: ${size} ${name} ${samples[0]?.title ?? ''}`}
        aria-selected={groupId === chosenId}
        data-kind={kind}
        data-unread={readCount === 0}
        transform={`translate(${x} ${y})`}
        onClick={() => onChoose(groupId)}
      >
        <title>{description}</title>
        <Shape kind={kind} radius={radius + RING_GAP} className="ring" />
        <Shape kind={kind} radius={radius} className="shape" />
        <text fontSize={Math.max(10, radius * 0.5)}>{size} </text>
        <foreignObject x={-labelWidth / 2} y={radius + RING_GAP + 2} width={labelWidth} height={LABEL_HEIGHT}>
          <span className="mono clip">{name}</span> <bdi className="muted clip">{samples[0]?.title}</bdi>
        </foreignObject>
      </g>
    )
  }

  return (
    <>
      <div
        ref={ref}
        className="group-picture scroll"
        role="listbox"
        tabIndex={0}
        aria-label="Groups"
        aria-activedescendant={id + chosenId}
        onKeyDown={onKeyDown}
      >
        <svg role="presentation" width={Math.floor(layout.width)} height={Math.floor(layout.height)}>
          <marker id={`${id}head`} markerUnits="userSpaceOnUse" orient="auto" overflow="visible">
            <path d="M-6,-4 L3,0 L-6,4 Z" fill="context-stroke" />
          </marker>
          {layout.bands.map(({ depth, left, width: bandWidth }, at) => (
            <g key={depth} className="band">
              {at > 0 && <line x1={left} x2={left} y2="100%" />}
              <text className="caption" x={left + bandWidth / 2} y={18}>
                {headingOf(depth)}
              </text>
            </g>
          ))}
          {arrows.map(renderArrow)}
          {spots.map(renderGroup)}
        </svg>
      </div>
      <footer className="bar legend muted">
        {(['listing', 'article', 'other'] as const).map((kind) => (
          <span key={kind}>
            <KindMark kind={kind} /> {KIND_LABELS[kind]}
          </span>
        ))}
        <span>
          <KindMark kind="other" isUnread /> Only seen
        </span>
        <span className="clip">
          The number counts pages. {isCrowded ? 'Choose a group for all its links.' : 'Arrows are links.'}
        </span>
      </footer>
    </>
  )
}

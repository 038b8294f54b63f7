import { SegmentedControl } from '@mantine/core'
import { IconFlame, IconTrendingUp } from '@tabler/icons-react'
import type { HotTerm, Story } from '../../../shared/archive'
import { counted } from '../../../shared/counted'
import { HOUR_MS } from '../../../shared/duration'
import { Blank, Loaded } from '../../common/Blank'
import { Panel } from '../../common/Panel'
import { VirtualList } from '../../common/VirtualList'
import { useTopics } from '../queries'
import { Time } from '../results/HitRow'
import { literally } from '../search/query'
import type { Moves, View } from '../useView'
import './stories.css'

const PERIODS = [
  { value: 6, label: '6 hours' },
  { value: 24, label: '24 hours' },
  { value: 72, label: '3 days' },
  { value: 168, label: '7 days' },
]
const SOURCES_NAMED = 12

interface Props {
  place: View['stories']
  moves: Moves
  nowMs: number
}

export function StoriesView({ place, moves, nowMs }: Props) {
  const { hours, storyId } = place
  const topics = useTopics(hours)
  const searchTerm = (term: string) =>
    moves.search({ text: literally(term), from: new Date(nowMs - hours * HOUR_MS).toISOString() })
  const periods = (
    <>
      <span className="muted grow clip">ranked by how many sources carry them</span>
      <SegmentedControl
        size="xs"
        aria-label="Of the last"
        className="choice"
        withItemsBorders={false}
        data={PERIODS}
        value={hours}
        onChange={(next) => moves.placeInStories({ hours: next, storyId: null })}
      />
    </>
  )

  function renderStories(stories: Story[]) {
    const index = Math.max(
      0,
      stories.findIndex(({ id }) => id === storyId),
    )
    const selected = stories[index]
    if (!selected) {
      return (
        <Blank icon={IconFlame} title="No stories in this period">
          A story is two or more articles on one event. Try a longer period.
        </Blank>
      )
    }
    const select = (story?: Story) => story && moves.placeInStories({ hours, storyId: story.id })
    return (
      <VirtualList
        label="Stories"
        rows={stories}
        rowHeightPx={76}
        selectedIndex={index}
        followed={selected.id}
        onSelect={select}
        onClickRow={moves.listStory}
        keys={{
          Enter: () => moves.listStory(selected),
          J: () => select(stories[index + 1]),
          K: () => select(stories[index - 1]),
        }}
      >
        {(story) => <StoryRow story={story} nowMs={nowMs} />}
      </VirtualList>
    )
  }

  return (
    <div className="stories-view">
      <Panel name="results stories" label="Stories" tools={periods}>
        <Loaded state={topics}>{({ stories }) => renderStories(stories)}</Loaded>
      </Panel>
      <Panel name="hot-terms" label="Hot terms">
        {topics.kind === 'ready' && <Terms terms={topics.value.terms} onSearch={searchTerm} />}
      </Panel>
    </div>
  )
}

function StoryRow({ story, nowMs }: { story: Story; nowMs: number }) {
  const { title, language, keywords, sources, itemCount, last } = story
  return (
    <>
      <div className="story-reach">
        <strong>{sources.length.toLocaleString('en')}</strong> {sources.length === 1 ? 'source' : 'sources'}
      </div>
      <div className="grow">
        <div className="clip story-title" lang={language ?? undefined}>
          <bdi>{title}</bdi>
        </div>
        <div className="clip muted story-sources">
          {sources.slice(0, SOURCES_NAMED).map(({ id, title }) => (
            <bdi key={id}>{title}</bdi>
          ))}
        </div>
        <div className="story-keywords" lang={language ?? undefined}>
          {keywords.map((keyword) => (
            <bdi key={keyword} className="pill" data-tone="plain">
              {keyword}
            </bdi>
          ))}
        </div>
      </div>
      <div className="muted story-facts">
        <span>{counted(itemCount, 'article')}</span>
        <Time iso={last} nowMs={nowMs} />
      </div>
    </>
  )
}

function Terms({ terms, onSearch }: { terms: HotTerm[]; onSearch: (term: string) => void }) {
  if (terms.length === 0) {
    return (
      <Blank icon={IconTrendingUp} title="No term stands out">
        A term is hot when far more items have it than usual, in three sources or more. A source counts once it has
        three earlier items.
      </Blank>
    )
  }
  const most = Math.max(...terms.map(({ count }) => count))
  return (
    <div className="scroll">
      {terms.map(({ term, count, usual }) => (
        <button key={term} type="button" className="hot-term" data-pane-focus onClick={() => onSearch(term)}>
          <bdi className="clip">{term}</bdi>{' '}
          <span className="muted">
            <b>{count.toLocaleString('en')}</b>, usually {Math.round(usual).toLocaleString('en')}
          </span>
          <span className="hot-term-bar" style={{ width: `${(100 * count) / most}%` }}>
            <span style={{ width: `${(100 * usual) / count}%` }} />
          </span>
        </button>
      ))}
    </div>
  )
}

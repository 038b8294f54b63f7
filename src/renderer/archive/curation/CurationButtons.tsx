import { Loader } from '@mantine/core'
import { IconColumns3, IconFilter, IconFolders } from '@tabler/icons-react'
import { useState } from 'react'
import type { SearchQuery } from '../../../shared/archive'
import { FiltersDialog } from './FiltersDialog'
import { useProgress } from './queries'
import { RubricsDialog } from './RubricsDialog'
import { VocabularyDialog } from './VocabularyDialog'
import './curation.css'

interface Props {
  /** The search that the screen shows. */
  query: SearchQuery
  onSearch: (query: SearchQuery) => void
}

export function CurationButtons({ query, onSearch }: Props) {
  const [opened, setOpened] = useState<string>()
  const { isClassifying, isFiltering } = useProgress()
  const onClose = () => setOpened(undefined)
  function onShow(wanted: SearchQuery) {
    onClose()
    onSearch(wanted)
  }
  const buttons = [
    { name: 'Rubrics', Glyph: IconFolders, isBusy: isClassifying },
    { name: 'Filters', Glyph: IconFilter, isBusy: isFiltering },
    { name: 'Vocabulary', Glyph: IconColumns3, isBusy: false },
  ]

  return (
    <div className="sidebar-group curation-buttons">
      {buttons.map(({ name, Glyph, isBusy }) => (
        <button key={name} type="button" className="sidebar-row" aria-haspopup="dialog" onClick={() => setOpened(name)}>
          <Glyph size={15} stroke={1.75} />
          {name}
          {isBusy && <Loader size={11} color="gray" ml="auto" />}
        </button>
      ))}
      {opened === 'Rubrics' && <RubricsDialog isBusy={isClassifying} {...{ query, onShow, onClose }} />}
      {opened === 'Filters' && <FiltersDialog isBusy={isFiltering} {...{ onShow, onClose }} />}
      {opened === 'Vocabulary' && <VocabularyDialog onClose={onClose} />}
    </div>
  )
}

import { Popover } from '@mantine/core'
import { IconHelp } from '@tabler/icons-react'
import { Fragment } from 'react'
import { IconButton } from '../../common/IconButton'

const EXAMPLES = [
  ['ferry strike', 'Both words, in any of their forms'],
  ['"sea wall"', 'A phrase'],
  ['ferry OR boat', 'Either word'],
  ['ferry NOT freight', 'The one without the other'],
  ['(ferry OR boat) fares', 'Brackets group'],
  ['harb*', 'Words that begin so'],
  ['title:ferry author:berg', 'In the title, or the author’s name'],
  ['after:2026-03 before:2027', 'From a year, month or day, and up to one'],
  ['source:gazette tag:local', 'From a source, or those with a tag'],
  ['lang:de rubric:Transport', 'In a language, or a rubric'],
]

export function SyntaxHelp() {
  return (
    <Popover shadow="md" position="bottom-end" trapFocus returnFocus transitionProps={{ duration: 0 }}>
      <Popover.Target>
        <IconButton icon={IconHelp} label="How to search" />
      </Popover.Target>
      <Popover.Dropdown>
        <dl className="syntax-help">
          {EXAMPLES.map(([example, meaning]) => (
            <Fragment key={example}>
              <dt className="mono">{example}</dt>
              <dd className="muted">{meaning}</dd>
            </Fragment>
          ))}
        </dl>
      </Popover.Dropdown>
    </Popover>
  )
}

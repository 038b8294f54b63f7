import { Button, Loader } from '@mantine/core'
import { IconChevronLeft, IconChevronRight } from '@tabler/icons-react'
import type { Problem } from '../../../shared/problem'
import { shortAddress } from '../../common/format'
import { IconButton } from '../../common/IconButton'
import { Problems } from '../../common/Problems'
import { TryAgain } from '../../common/TryAgain'
import type { Samples } from '../useSamples'
import { stageName } from './focus'

const TOLD_ABOVE_THE_EDITOR = 'secret-missing'

interface Props {
  samples: Samples
  problems: Problem[]
  /** Whether the output pane shows the sample. */
  isShown: boolean
  onShow: () => void
  onStep: (by: 1 | -1) => void
}

/** Says which page the counts under the cursor come from, and goes through the others. */
export function SampleBar({ samples: { focus, trials }, problems, isShown, onShow, onStep }: Props) {
  const { samples = [], url = null, pageKey = null, depth = 0 } = focus?.stage ?? {}
  const number = samples.indexOf(url ?? '') + 1
  const deadEnd = trials.last?.trial.stages.find((each) => each.configurator === focus?.stage.configurator && !each.url)
  const noPage =
    trials.isDownloading || !focus ? 'Reading sample pages…' : `No sample page, as step ${deadEnd?.depth} reaches none`

  return (
    <>
      <Problems problems={problems.filter(({ code }) => code !== TOLD_ABOVE_THE_EDITOR)} />
      <section className="bar sample-bar" aria-label="Sample page">
        {focus && <span className="caption">{stageName(depth, focus.isTarget)}</span>}
        <span className="muted clip" title={url ?? undefined}>
          {url ? shortAddress(url, depth > 0 ? url : undefined) : !trials.problem && noPage}
        </span>
        {trials.isDownloading && <Loader size={12} flex="none" aria-label="Downloading sample pages" />}
        <span className="grow" />
        {trials.problem && <TryAgain onClick={trials.retry} />}
        {pageKey && !isShown && (
          <Button variant="subtle" size="compact-xs" onClick={onShow}>
            Show this page
          </Button>
        )}
        {samples.length > 1 && (
          <>
            <span className="muted">
              Sample {number} of {samples.length}
            </span>
            <IconButton
              icon={IconChevronLeft}
              size={22}
              label="Previous sample page"
              shortcut="previousSample"
              onClick={() => onStep(-1)}
            />
            <IconButton
              icon={IconChevronRight}
              size={22}
              label="Next sample page"
              shortcut="nextSample"
              onClick={() => onStep(1)}
            />
          </>
        )}
      </section>
    </>
  )
}

import { Button } from '@mantine/core'
import { IconHelpCircle } from '@tabler/icons-react'
import { fieldName } from './aims'
import { MarkProblem, MarkStatus, TypedValue } from './barParts'
import type { Errand, Marking } from './useMarking'
import type { Picking } from './usePick'

interface Props {
  errand: Errand
  marking: Marking
  picking: Picking
}

/** Stands above a page that was opened for one field. */
export function ErrandBar({ errand: { aim, question }, marking, picking }: Props) {
  const isWorking = marking.outcome.kind === 'working'
  const isOnOneRecord = !!question && (marking.hasItems || aim.field.length > 1)
  const name = <bdi className="mono">{fieldName(aim.field)}</bdi>
  const request =
    question?.reason === 'disagreement' ? (
      <>Two rules disagree here. Which is the {name}?</>
    ) : question ? (
      <>
        No rule held on the others. Click the {name} {isOnOneRecord ? 'in one that has no label' : 'on this page'} too.
      </>
    ) : aim.kind === 'records' ? (
      <>To correct the {name}, mark a record or a field in one.</>
    ) : (
      <>If the {name} is wrong here, click the right one.</>
    )
  return (
    <>
      <section
        className="errand"
        data-tone={question ? 'warn' : 'note'}
        aria-label={question ? 'Question' : 'Correction'}
      >
        <div className="bar mark-bar">
          {question && <IconHelpCircle size={16} />}
          {isWorking ? (
            <MarkStatus marking={marking} hint="" />
          ) : (
            <span className="grow clip" role="status">
              {request}
            </span>
          )}
          <TypedValue picking={picking} />
          {!isOnOneRecord && aim.kind === 'value' && (
            <Button variant="default" size="compact-xs" disabled={isWorking} onClick={() => marking.mark(aim, null)}>
              This page has none
            </Button>
          )}
          <Button variant="default" size="compact-xs" onClick={marking.endErrand}>
            {question ? 'Skip' : 'Back to the grid'}
          </Button>
        </div>
        {question && question.choices.length > 0 && (
          <div className="bar answers">
            {question.choices.map(({ value, at }, index) => (
              <Button
                key={JSON.stringify(at)}
                variant="default"
                size="compact-xs"
                title={value}
                disabled={isWorking}
                leftSection={<span className="choice-number">{index + 1}</span>}
                onClick={() => marking.mark(aim, at, marking.choices[index])}
              >
                <bdi className="clip">{value}</bdi>
              </Button>
            ))}
          </div>
        )}
      </section>
      <MarkProblem marking={marking} />
    </>
  )
}

import { Button, Group } from '@mantine/core'
import { IconBell } from '@tabler/icons-react'
import { type Delivery, receiverOf } from '../../../shared/archive'
import { counted } from '../../../shared/counted'
import { call } from '../../api/client'
import { loadable } from '../../api/queries'
import { Blank, Loaded } from '../../common/Blank'
import { notifyFailure } from '../../common/notify'
import { When } from '../../common/When'
import { changing, useDeliveries } from './queries'

export function Deliveries() {
  const query = useDeliveries()
  const retry = () => changing(call('retryDeliveries', undefined)).catch(notifyFailure)
  return (
    <Loaded state={loadable(query)}>
      {(deliveries) =>
        deliveries.length === 0 ? (
          <Blank icon={IconBell} title="No alerts yet">
            They come when a new item matches a saved search, or when a source breaks.
          </Blank>
        ) : (
          <>
            {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
            <ul className="deliveries scroll" aria-label="Deliveries" tabIndex={0}>
              {deliveries.map((delivery) => (
                <Row key={delivery.key} delivery={delivery} nowMs={query.dataUpdatedAt} />
              ))}
            </ul>
            {deliveries.some(({ problem }) => problem) && (
              <Group justify="space-between" pt="xs">
                <span className="muted">They are tried again until they arrive, or their channel is removed.</span>
                <Button onClick={retry}>Try again now</Button>
              </Group>
            )}
          </>
        )
      }
    </Loaded>
  )
}

function Row({
  delivery: { subject, channel, created, state, tries, problem },
  nowMs,
}: {
  delivery: Delivery
  nowMs: number
}) {
  const [tone, standing] =
    state === 'sent' ? ['good', 'Sent'] : problem ? ['bad', `Failed ${counted(tries, 'time')}`] : ['plain', 'Waiting']
  return (
    <li>
      <bdi className="clip" title={subject}>
        {subject}
      </bdi>{' '}
      <span className="pill" data-tone={tone}>
        {standing}
      </span>{' '}
      <span className="muted">
        <bdi>{receiverOf(channel)}</bdi> · <When iso={created} nowMs={nowMs} />
      </span>{' '}
      {problem && (
        <p>
          <strong>{problem.message}</strong> {problem.fix}
        </p>
      )}
    </li>
  )
}

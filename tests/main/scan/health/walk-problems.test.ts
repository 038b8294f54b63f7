import { expect, test } from 'vitest'
import { walkProblems } from '../../../../src/main/scan/health/walk-problems'

const PROSE = 'The ferry sails again. '.repeat(50)

test.each([
  [{ zonelessTime: '5 May 2026 10:00' }, 'Times such as “5 May 2026 10:00” carry no zone'],
  [{ zonelessTime: `5 May 2026 10:00 ${PROSE}` }, 'The site’s times carry no zone'],
  [{ undecidedDate: '03/04/2026' }, '“03/04/2026” could have'],
  [{ undecidedDate: `03/04/2026 ${PROSE}` }, 'A date could have'],
])('a date is quoted, but not the article around it (%#)', (tally, opening) => {
  expect(walkProblems(tally).map(({ message }) => message.slice(0, opening.length))).toEqual([opening])
})

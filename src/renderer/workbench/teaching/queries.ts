import { keepPreviousData, queryOptions, skipToken, useQueries, useQuery } from '@tanstack/react-query'
import type { DraftRef, Match, Place } from '../../../shared/api'
import type { Pointed, Pointer, PointRequest, Question } from '../../../shared/teaching'
import { call } from '../../api/client'
import type { Position } from './aims'

/** A page, and the rules that read it. */
export interface Subject extends DraftRef, Position {
  url: string
  pageKey: string
}

const KEPT_MS = 30_000
const NO_MATCHES: Match[] = []

export function useSelectors(key: string): string[] | undefined {
  return useQuery({
    queryKey: ['selectors', key],
    queryFn: () => call('listSelectors', { key }),
    staleTime: Infinity,
    gcTime: KEPT_MS,
  }).data
}

/** The last ones stay while the text changes, but not from page to page. */
export function useMatches(subject: Subject | undefined): Match[] {
  const { data } = useQuery({
    queryKey: ['matches', subject?.pageKey, subject],
    queryFn: subject ? ({ signal }) => call('matchRules', subject, { signal }) : skipToken,
    placeholderData: (last, query) => (query?.queryKey[1] === subject?.pageKey ? last : undefined),
    gcTime: 0,
  })
  return data ?? NO_MATCHES
}

export const pointedQuery = (request: PointRequest) =>
  queryOptions({
    queryKey: ['pointed', request],
    queryFn: () => call('describePointer', request),
    staleTime: Infinity,
    gcTime: KEPT_MS,
  })

export const usePointed = (subject: Subject, at: Pointer) =>
  useQuery({ ...pointedQuery({ ...subject, at }), placeholderData: keepPreviousData })

const placesIn = (results: { data?: Pointed }[]) => results.map(({ data }) => data?.place)

/** Where each of a question's choices stands on its page. */
export function useChoicePlaces(subject: Subject | undefined, question: Question | undefined): (Place | undefined)[] {
  const queries = (subject && question?.choices.map(({ at }) => pointedQuery({ ...subject, at }))) ?? []
  return useQueries({ queries, combine: placesIn })
}

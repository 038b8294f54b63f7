import { isDeepStrictEqual } from 'node:util'
import type { AlertApi, SavedSearch, SearchQuery } from '../../../../shared/archive'
import { ProblemError, wrongInput } from '../../../../shared/problem'
import { feedAddresses } from '../../../publish/stored-feed'
import type { StoredSearch } from '../../../store/archive/saved-searches'
import type { Store } from '../../../store/store'
import type { Engine } from '../../engine'
import { checkQuery, latestMatching, matching } from '../matching'
import { checkedName, tidyName } from '../names'
import { redirectWaiting } from './outbox'
import { currentQuery, missingProblem, referentsOf } from './referents'
import { checkedAlerting } from './settings'

const FIRST_MATCHES = 1000

function noSuchSearch(message: string): ProblemError {
  const fix = 'The Archive’s sidebar and “feedwright alert list” show them all.'
  return new ProblemError({ code: 'no-such-search', message, fix }, 'not-found')
}

export const searchNamed = (store: Store, name: string): StoredSearch | undefined =>
  store.savedSearches.byName(tidyName(name))

export function findSearch(store: Store, name: string): StoredSearch {
  const search = searchNamed(store, name)
  if (!search) throw noSuchSearch(`There is no saved search “${name}”.`)
  return search
}

export function savedSearchOf(store: Store, search: StoredSearch, origin: string): SavedSearch {
  const { key: id, name, channels, digest } = search
  const query = currentQuery(store, search)
  const feeds = feedAddresses(store, origin, { search: id })
  return { id, name, query, channels, digest, feeds, problem: missingProblem(store, query) }
}

export const listSavedSearches = (store: Store, origin: string): SavedSearch[] =>
  store.savedSearches.all().map((search) => savedSearchOf(store, search, origin))

function checkFollowable(query: SearchQuery): void {
  checkQuery(query)
  if (query.standing === 'filtered')
    throw wrongInput(
      'wrong-query',
      'Filtered and hidden items are in no feed and no alert.',
      'Search all items instead.',
    )
  if (query.story !== undefined)
    throw wrongInput('wrong-query', 'A story cannot be saved.', 'Save a search for its keywords instead.')
}

/** Gives a search the matches that the archive has, with no alert. Those that wait for one stay, if they still match. */
function fill(store: Store, { key, query, followedArrival }: StoredSearch): void {
  const { searchMatches } = store
  const latest = searchMatches.arrivedBy(latestMatching(store, query, FIRST_MATCHES), followedArrival)
  searchMatches.keepOnly(key, [...latest, ...matching(store, query, searchMatches.waitingItems(key))])
  searchMatches.add(key, latest, null)
}

export function saveSearch({ store, now }: Engine, input: Parameters<AlertApi['saveSearch']>[0]): StoredSearch {
  const { id, query } = input
  checkFollowable(query)
  return store.transaction(() => {
    const before = id === undefined ? undefined : store.savedSearches.byKey(id)
    if (id !== undefined && !before) throw noSuchSearch('That saved search has been removed.')
    const name = checkedName(input.name, 'search')
    if ((store.savedSearches.byName(name)?.key ?? id) !== id)
      throw wrongInput('name-taken', `There is already a saved search “${name}”.`, 'Choose another name.')
    const definition = { name, query, referents: referentsOf(store, query), ...checkedAlerting(input, before, now()) }
    const followedArrival = before?.followedArrival ?? store.settings.get('lastArrival') ?? 0
    if (before) store.savedSearches.change(before.key, definition)
    const key = before?.key ?? store.savedSearches.create(definition, followedArrival)
    const search = { ...definition, key, followedArrival }
    if (!before || !isDeepStrictEqual(currentQuery(store, before), query)) fill(store, search)
    redirectWaiting(store, key, before?.channels ?? [], search.channels)
    return search
  })
}

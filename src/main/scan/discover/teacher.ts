import type { Match } from '../../../shared/api'
import { type Problem, ProblemError, problemOf } from '../../../shared/problem'
import { withValue } from '../../../shared/source/edit'
import { sourceOrThrow } from '../../../shared/source/read'
import { givesMessages, startsOf, stepsOf } from '../../../shared/source/types'
import type { Grid, GridRequest, Lesson, Pointed, Pointer, PointRequest, Taught } from '../../../shared/teaching'
import { settingsOf } from '../../extract/context'
import type { Level } from '../../learn/teach/scopes'
import type { PageBytes } from '../../page/page'
import { bytesOf } from '../download'
import type { Engine } from '../engine'
import { type CategorySearch, findCategory, inPlaceOf } from './category'
import type { Inspector, OpenPage } from './inspector'
import { samplePages } from './sample-pages'

const SAMPLES = 8
/** A page of messages brings many to verify on. */
const SAMPLES_OF_RECORDS = 2

function pageOf({ download, problems: [problem] }: OpenPage): PageBytes {
  if (problem) throw new ProblemError(problem)
  return bytesOf(download)
}

/** Turns the operator's marks into edits of one configurator of a draft, on pages from the workbench's cache. */
export class Teacher {
  private readonly viewer
  private readonly owner
  private samplingProblem: Problem | undefined

  constructor(
    private readonly engine: Engine,
    private readonly inspector: Inspector,
    private readonly draft: Pick<Lesson, 'id' | 'text' | 'configurator'>,
    private readonly signal?: AbortSignal,
  ) {
    this.viewer = { id: draft.id, source: sourceOrThrow(draft.text) }
    const owner = this.viewer.source.configurators[draft.configurator]
    if (!owner) {
      throw new ProblemError(
        { code: 'wrong-call', message: 'The source no longer has that configurator.', fix: 'Mark it again.' },
        'wrong-input',
      )
    }
    this.owner = owner
  }

  private get targetDepth(): number {
    return this.owner.path.length - 1
  }

  private levelAt(depth: number): Level {
    const settings = settingsOf(this.viewer.source, this.engine.now())
    return { step: stepsOf(this.owner)[depth], structure: this.owner.structure ?? {}, settings }
  }

  private readonly read = async (url: string): Promise<PageBytes> => pageOf(await this.inspector.open(this.viewer, url))

  /** An element's number or an offset holds only for the download that the operator saw. */
  private async readMarked(url: string, pointers: (Pointer | null)[]): Promise<PageBytes> {
    const isByPlace = pointers.some((at) => at && !('value' in at))
    if (!isByPlace || this.inspector.cached(this.viewer, url)) return this.read(url)
    throw new ProblemError(
      {
        code: 'page-expired',
        message: `${url} is no longer in the cache as it was marked.`,
        fix: 'Reload it, and mark it again.',
        url,
      },
      'not-found',
    )
  }

  private async sample(marked: PageBytes[], count: number): Promise<PageBytes[]> {
    const [example] = marked
    if (!example) return []
    const { stages } = await this.inspector.tryRules({ ...this.draft, chosen: [], download: true })
    const targets = stages.findLast(({ configurator }) => configurator === this.draft.configurator)?.samples ?? []
    // A lone start page that is its own target shows nothing of where its like are.
    const reached = targets.length > 1 ? targets : []
    const { settings } = this.levelAt(this.targetDepth)
    const { engine, read, signal } = this
    const onProblem = (problem: Problem) => {
      this.samplingProblem = problem
    }
    const pages = await samplePages({ engine, read, example, reached, count, settings, signal, onProblem })
    return pages.filter(({ url }) => !marked.some((each) => each.url === url))
  }

  /** The draft with the path to all products of one product's category. */
  async category(url: string, options: Pick<CategorySearch, 'listing' | 'signal' | 'onProgress'>) {
    const { engine, owner, draft } = this
    // Hundreds of pages would push the marked ones out of the cache.
    const read = async (address: string) => pageOf(await this.inspector.openInPassing(this.viewer, address))
    const { settings } = this.levelAt(0)
    const search = { ...options, engine, read, settings, product: await read(url), start: startsOf(owner)[0] }
    const { path, productUrls: _, ...found } = await findCategory(search)
    return {
      ...found,
      text: withValue(draft.text, ['configurators', draft.configurator, 'path'], inPlaceOf(owner, path)),
    }
  }

  async describe({ depth, url, at }: Pick<PointRequest, 'depth' | 'url' | 'at'>): Promise<Pointed> {
    return this.engine.pool.run('pointed', { bytes: await this.readMarked(url, [at]), level: this.levelAt(depth), at })
  }

  async match({ depth, url }: Pick<PointRequest, 'depth' | 'url'>): Promise<Match[]> {
    const { settings, ...rules } = this.levelAt(depth)
    const probe = { ...rules, configurator: this.draft.configurator, depth }
    return (await this.engine.pool.run('probe', { bytes: await this.read(url), probe, settings })).matches
  }

  private async samplesFor({ depth, aim, marks }: Lesson, marked: PageBytes[]): Promise<PageBytes[]> {
    const { step, structure } = this.levelAt(depth)
    const newest = marks.at(-1)
    if (aim.kind === 'next' && newest?.at) {
      const { link } = await this.describe({ depth, url: newest.url, at: newest.at })
      return link
        ? this.read(link).then(
            (page) => [page],
            () => [],
          )
        : []
    }
    if (aim.kind !== 'value' || step) return []
    const isInRecords = givesMessages(structure) || aim.field.length > 1
    return this.sample(marked, !isInRecords ? SAMPLES : this.targetDepth > 0 ? SAMPLES_OF_RECORDS : 0)
  }

  async teach(lesson: Lesson): Promise<Taught> {
    const depth = Math.min(lesson.depth, this.targetDepth)
    const urls = [...new Set(lesson.marks.map(({ url }) => url))]
    const pointersOn = (url: string) => lesson.marks.filter((mark) => mark.url === url).map(({ at }) => at)
    const marked = await Promise.all(urls.map((url) => this.readMarked(url, pointersOn(url))))
    const samples = await this.samplesFor({ ...lesson, depth }, marked)
    const { edits, summary, question } = await this.engine.pool.run('lesson', {
      ...this.levelAt(depth),
      stepIndex: depth + 1,
      aim: lesson.aim,
      marks: lesson.marks.map(({ url, ...mark }) => ({ ...mark, page: urls.indexOf(url) })),
      marked,
      samples,
    })
    const base = ['configurators', this.draft.configurator]
    const text = edits.reduce(
      (edited, { path, value }) => withValue(edited, [...base, ...path], value),
      this.draft.text,
    )
    const cause = samples.length === 0 && this.samplingProblem ? ` ${this.samplingProblem.message}` : ''
    return { text, path: [...base, ...(edits.at(-1)?.path ?? [])], summary: summary + cause, question }
  }

  async grid({ urls, samples }: Pick<GridRequest, 'urls' | 'samples'>): Promise<Grid> {
    const asked = await Promise.all(
      [...new Set(urls)].map((url) =>
        this.read(url).then(
          (page) => ({ url, page }),
          (error: unknown) => ({ url, problem: problemOf(error) }),
        ),
      ),
    )
    const marked = asked.flatMap((each) => ('page' in each ? each : []))
    const sampled = await this.sample(
      marked.map(({ page }) => page),
      samples,
    )
    const shown = [...marked, ...sampled.map((page) => ({ url: page.url, page }))]
    const { structure, settings } = this.levelAt(this.targetDepth)
    const pages = shown.map(({ page }) => page)
    const { fields, rows } = await this.engine.pool.run('grid', {
      structure,
      settings,
      pages,
      markedCount: marked.length,
    })
    const failed = asked.flatMap((each) => ('problem' in each ? { ...each, cells: [] } : []))
    return { fields, rows: [...shown.map(({ url }, at) => ({ url, cells: rows[at] ?? [] })), ...failed] }
  }
}

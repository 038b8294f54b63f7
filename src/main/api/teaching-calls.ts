import { z } from 'zod'
import { LIMITS } from '../../shared/limits'
import type { TeachingApi } from '../../shared/teaching'
import { Teacher } from '../scan/discover/teacher'
import { bytesOf } from '../scan/download'
import { type Calls, call, DRAFT_REF } from './call'
import type { Services } from './services'

const MOST_PAGES = LIMITS.lessonPages

const INDEX = z.int().min(0)
const CONFIGURATOR = DRAFT_REF.extend({ configurator: INDEX })
const POINTER = z.union([
  z.object({ value: z.string(), node: INDEX.optional() }),
  z.object({ node: INDEX, attr: z.string().optional() }),
  z.object({ range: z.tuple([INDEX, INDEX]) }),
])
const FIELD = z.string().min(1).array()
const AIM = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('value'),
    field: FIELD.min(1),
    type: z.enum(['text', 'html', 'number', 'date', 'url']).optional(),
    all: z.boolean().optional(),
  }),
  z.object({ kind: z.literal('list'), field: FIELD }),
  z.object({ kind: z.literal('records'), field: FIELD }),
  z.object({ kind: z.literal('links') }),
  z.object({ kind: z.literal('next') }),
])
const MARK = z.object({ url: z.string(), at: POINTER.nullable(), excludes: z.boolean().optional() })
const LESSON = CONFIGURATOR.extend({ depth: INDEX, aim: AIM, marks: MARK.array().min(1).max(MOST_PAGES) })
const POINT = CONFIGURATOR.extend({ depth: INDEX, url: z.string(), at: POINTER })
const GRID = CONFIGURATOR.extend({ urls: z.string().array().max(MOST_PAGES), samples: INDEX.max(MOST_PAGES) })

export function teachingCalls({ engine, inspector }: Services): Calls<keyof TeachingApi> {
  const teacherOf = (draft: z.infer<typeof CONFIGURATOR>, signal?: AbortSignal) =>
    new Teacher(engine, inspector, draft, signal)
  return {
    listSelectors: call(z.object({ key: z.string() }), ({ key }) => {
      const { download, encoding } = inspector.get(key)
      return engine.pool.run('selectors', { bytes: bytesOf(download), encoding })
    }),
    describePointer: call(POINT, (request) => teacherOf(request).describe(request)),
    matchRules: call(POINT.omit({ at: true }), (request) => teacherOf(request).match(request)),
    teach: call(LESSON, (lesson, _, signal) => teacherOf(lesson, signal).teach(lesson)),
    getGrid: call(GRID, (request, _, signal) => teacherOf(request, signal).grid(request)),
  }
}

import { z } from 'zod'
import { type Syntax, sourceSchema, syntaxes } from './schema'
import type { KeyPath } from './types'

/** All that the schema allows at one place in a source file, with its unions laid flat. */
export interface Shape {
  description: string
  examples: string[]
  /** Set where any text is allowed. */
  syntax?: Syntax
  number?: true
  constants: unknown[]
  /** Set for a map with fixed keys. */
  keys?: Map<string, z.core.$ZodType>
  /** Set for a map whose keys the author names. */
  named?: z.core.$ZodType
  /** Set for a list: its first entries, then the others. */
  list?: { first: readonly z.core.$ZodType[]; rest: z.core.$ZodType | null }
}

const shapes = new WeakMap<z.core.$ZodType, Shape>()

function shapeOf(schema: z.core.$ZodType): Shape {
  let shape = shapes.get(schema)
  if (!shape) {
    const { description = '', examples } = z.globalRegistry.get(schema) ?? {}
    shape = { description, examples: Array.isArray(examples) ? examples : [], constants: [] }
    addOptions(shape, schema)
    shapes.set(schema, shape)
  }
  return shape
}

function addOptions(shape: Shape, schema: z.core.$ZodType): void {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodLazy) addOptions(shape, schema.unwrap())
  else if (schema instanceof z.ZodUnion) for (const option of schema.options) addOptions(shape, option)
  else if (schema instanceof z.ZodString) shape.syntax = syntaxes.get(schema)?.syntax ?? 'word'
  else if (schema instanceof z.ZodNumber) shape.number = true
  else if (schema instanceof z.ZodBoolean) shape.constants.push(true, false)
  else if (schema instanceof z.ZodNull) shape.constants.push(null)
  else if (schema instanceof z.ZodLiteral) shape.constants.push(...schema.values)
  else if (schema instanceof z.ZodEnum) shape.constants.push(...schema.options)
  else if (schema instanceof z.ZodObject) shape.keys = new Map(Object.entries(schema.shape))
  else if (schema instanceof z.ZodRecord) shape.named = schema.valueType
  else if (schema instanceof z.ZodArray) shape.list = { first: [], rest: schema.element }
  else if (schema instanceof z.ZodTuple) shape.list = { first: schema.def.items, rest: schema.def.rest }
}

export const sourceShape = shapeOf(sourceSchema)

export function childShape(shape: Shape | null, step: string | number): Shape | null {
  const child =
    typeof step === 'number'
      ? (shape?.list?.first[step] ?? shape?.list?.rest)
      : (shape?.keys?.get(step) ?? shape?.named)
  return child ? shapeOf(child) : null
}

export const shapeAt = (path: KeyPath): Shape | null => path.reduce<Shape | null>(childShape, sourceShape)

/** Whether only a list is allowed, so that a single value there stands for a list of one. */
export const wantsList = (shape: Shape | null): boolean => Boolean(shape?.list?.rest && !shape.syntax)

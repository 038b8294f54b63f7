import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { sourceJsonSchema } from '../../../src/shared/source/schema'

const reference = readFileSync(new URL('../../../docs/source-file.md', import.meta.url), 'utf8')

const propertiesOf = (schema) =>
  typeof schema === 'object' && schema
    ? [...Object.entries(schema.properties ?? {}), ...Object.values(schema).flatMap(propertiesOf)]
    : []

test('the published JSON Schema is current (update it with vitest -u)', async () => {
  // Lists of plain values go on one line, as the formatter wants them.
  const json = JSON.stringify(sourceJsonSchema(), null, 2).replace(/\[\n[^[\]{}]*\]/g, (list) =>
    list.replace(/,\n */g, ', ').replace(/\n */g, ''),
  )
  await expect(`${json}\n`).toMatchFileSnapshot('../../../resources/source.schema.json')
})

test('every key has help, and is in the reference', () => {
  const keys = propertiesOf(sourceJsonSchema())
  expect(keys.map(([key]) => key)).toContain('xpath')
  expect(keys.filter(([key, { description }]) => !description || !reference.includes(`\`${key}\``))).toEqual([])
})

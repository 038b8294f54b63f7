import { strToU8, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { importInputs, readImportFiles } from '../../../../src/renderer/workbench/import/inputs'

const text = strToU8('title: x')
const huge = new Uint8Array(1024 * 1024 + 1)
const zip = (files) => new File([zipSync(files)], 'all.ZIP')

test.each([
  ['a plain file', new File([text], 'café.yaml'), { 'café.yaml': text }],
  ['a file past the limit', new File([huge], 'a.yaml'), { 'a.yaml': { code: 'too-large' } }],
  [
    'only the source files of an archive',
    zip({ 'in/café.YML': text, '__MACOSX/in/._café.YML': text, 'notes.txt': text }),
    { 'café.YML': text },
  ],
  ['an archived file past the limit', zip({ 'a.yaml': huge }), { 'a.yaml': { code: 'too-large' } }],
  ['an archive with no source', zip({ 'notes.txt': text }), { 'all.ZIP': { code: 'empty-zip' } }],
  ['a broken archive', new File([text], 'all.zip'), { 'all.zip': { code: 'bad-zip' } }],
])('reads %s', async (_name, file, expected) => {
  expect(await readImportFiles([file])).toMatchObject(
    Object.entries(expected).map(([name, content]) => ({ name, content })),
  )
})

test('typed lines and files are parted into what is sent and what is refused', async () => {
  const typed = ' gazette.example \r\n\n# later\nthe other paper\n127.0.0.1:8080/news'
  expect(await importInputs(typed, [new File([huge], 'long.csv'), new File([huge], 'a.yaml')])).toMatchObject({
    addresses: ['https://gazette.example/', 'http://127.0.0.1:8080/news'],
    files: [{ name: 'long.csv' }],
    refused: [
      { name: 'the other paper', id: null },
      { name: 'a.yaml', id: null },
    ],
  })
})

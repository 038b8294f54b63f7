import * as monaco from 'monaco-editor/editor'
import 'monaco-editor/editor/browser/coreCommands'
// The registration of the "suggest" feature leaves out the list itself.
import 'monaco-editor/editor/contrib/suggest/browser/suggestController'
import EditorWorker from 'monaco-editor/editor/editor.worker?worker'
import 'monaco-editor/features/clipboard/register'
import 'monaco-editor/features/codicon/register'
import 'monaco-editor/features/comment/register'
import 'monaco-editor/features/contextmenu/register'
import 'monaco-editor/features/diffEditor/register'
import 'monaco-editor/features/find/register'
import 'monaco-editor/features/gotoError/register'
import 'monaco-editor/features/hover/register'
import 'monaco-editor/features/linesOperations/register'
import 'monaco-editor/features/multicursor/register'
import 'monaco-editor/features/snippet/register'
import 'monaco-editor/features/wordOperations/register'
import 'monaco-editor/languages/definitions/html/register'
import 'monaco-editor/languages/definitions/xml/register'
import 'monaco-editor/languages/definitions/yaml/register'
import { MONOSPACE } from '../app/theme'
import './monaco.css'

self.MonacoEnvironment = { getWorker: () => new EditorWorker() }

const PALETTES = {
  light: {
    base: 'vs',
    tokens: {
      key: '3b5bdb',
      value: '1d2129',
      quoted: '0b7261',
      number: 'b4510b',
      quiet: '6b7280',
      attribute: '8f3fb0',
    },
    surfaces: { back: '#ffffff', line: '#f6f7f9', guide: '#e9ebf0' },
  },
  dark: {
    base: 'vs-dark',
    tokens: {
      key: '91a7ff',
      value: 'd5d8e0',
      quoted: '6fd6bd',
      number: 'ffb570',
      quiet: '8a91a1',
      attribute: 'd9a5f0',
    },
    surfaces: { back: '#1a1c22', line: '#22252d', guide: '#2c3039' },
  },
} as const

const BRACKET_COLORS = ['foreground1', 'foreground2', 'foreground3', 'unexpectedBracket.foreground']

for (const [name, { base, tokens, surfaces }] of Object.entries(PALETTES)) {
  const scopesByColor = [
    [tokens.key, 'type tag tag.xml metatag.html metatag.xml'],
    [tokens.value, 'string.yaml'],
    [tokens.quoted, 'attribute.value.html attribute.value.xml'],
    [tokens.number, 'number keyword'],
    [tokens.quiet, 'comment delimiter.html delimiter.xml operators metatag.content.html'],
    [tokens.attribute, 'attribute.name'],
  ] as const
  monaco.editor.defineTheme(name, {
    base,
    inherit: true,
    rules: scopesByColor.flatMap(([foreground, scopes]) => scopes.split(' ').map((token) => ({ token, foreground }))),
    colors: {
      'editor.background': surfaces.back,
      'editor.foreground': `#${tokens.value}`,
      'editor.lineHighlightBackground': surfaces.line,
      ...Object.fromEntries(BRACKET_COLORS.map((key) => [`editorBracketHighlight.${key}`, `#${tokens.quiet}`])),
      'diffEditor.removedLineBackground': '#e0313118',
      'diffEditor.removedTextBackground': '#e0313120',
      'diffEditor.insertedLineBackground': '#2f9e4418',
      'diffEditor.insertedTextBackground': '#2f9e4428',
      'editorLineNumber.foreground': `#${tokens.quiet}`,
      'editorIndentGuide.background1': surfaces.guide,
      'editorIndentGuide.activeBackground1': surfaces.guide,
    },
  })
}

export const EDITOR_OPTIONS = {
  automaticLayout: true,
  fontFamily: MONOSPACE,
  fontSize: 12.5,
  lineHeight: 19,
  lineNumbersMinChars: 4,
  minimap: { enabled: false },
  padding: { top: 6, bottom: 6 },
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10, useShadows: false },
  overviewRulerBorder: false,
  hideCursorInOverviewRuler: true,
  fixedOverflowWidgets: true,
  unusualLineTerminators: 'off',
  renderFinalNewline: 'on',
  wordWrap: 'on',
} satisfies monaco.editor.IEditorOptions

export const READ_ONLY_OPTIONS = {
  ...EDITOR_OPTIONS,
  readOnly: true,
  tabFocusMode: true,
  renderLineHighlight: 'none',
} satisfies monaco.editor.IEditorOptions

export { monaco }

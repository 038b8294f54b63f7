import { type Command, InvalidArgumentError, Option } from 'commander'

export const wholeNumber = (least: number, most: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text)
  throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`)
}
export const MOST_ITEMS = 999_999_999
export const itemCount = (text: string) => (text === 'all' ? MOST_ITEMS : wholeNumber(1, MOST_ITEMS)(text))

export function formatOption(formats: readonly string[]): Option {
  const option = new Option('--format <format>', 'how to print it').choices(formats).default(formats[0])
  const check = option.parseArg
  return option.argParser((text, previous) => check?.(text.toLowerCase(), previous))
}
export const listingFormat = () => formatOption(['text', 'jsonl'])
export const collected = (text: string, earlier: string[] = []) => [...earlier, text]

// biome-ignore lint/suspicious/noExplicitAny: commander hands over arguments and options untyped.
type Action = (...input: any[]) => Promise<void>

/** Each command's code is loaded only when it runs, so that `--help` answers at once. */
export const lazily =
  (load: () => Promise<{ run: Action }>): Action =>
  async (...input) => {
    const command: Command = input.at(-1)
    await (await load()).run(...command.processedArgs, command.optsWithGlobals())
  }

export const examples = (...lines: string[]) => `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`

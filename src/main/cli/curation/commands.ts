import { type Command, Option } from 'commander'
import { collected, examples, lazily, listingFormat, wholeNumber } from '../options'

const ofFilters = (name: keyof typeof import('./filters')) =>
  lazily(async () => ({ run: (await import('./filters'))[name] }))
const ofRubrics = (name: keyof typeof import('./rubrics')) =>
  lazily(async () => ({ run: (await import('./rubrics'))[name] }))
const ofColumns = (name: keyof typeof import('./columns')) =>
  lazily(async () => ({ run: (await import('./columns'))[name] }))

function addFilterCommands(program: Command): void {
  const filter = program
    .command('filter')
    .description('keep items out of feeds and alerts by words, patterns or authors')
    .addHelpText(
      'after',
      examples("feedwright filter add 'paid post'", "feedwright filter add --author --source gazette 'Ann Lee'"),
    )
  filter
    .command('add')
    .description('add one, and apply it to the stored items')
    .argument('<value>', 'whole words, sought in the title and the text')
    .option('--regex', 'the value is a regular expression')
    .addOption(new Option('--author', 'the value is an author’s name').conflicts('regex'))
    .option('--source <id>', 'for this source only')
    .action(ofFilters('add'))
  filter
    .command('list')
    .description('list them, with those in source files')
    .addOption(listingFormat())
    .action(ofFilters('list'))
  filter
    .command('remove')
    .description('remove one, and bring its items back')
    .argument('<id>', 'as listed', wholeNumber(1, Number.MAX_SAFE_INTEGER))
    .action(ofFilters('remove'))

  program
    .command('hide')
    .description('keep single items out of feeds and alerts for good')
    .argument('<item-id...>', 'the items')
    .option('--undo', 'show them again')
    .action(ofFilters('hide'))
}

function addRubricCommands(program: Command): void {
  const rubric = program
    .command('rubric')
    .description('classify items by a query, by examples, or both')
    .addHelpText('after', examples("feedwright rubric set Shipping --query 'ferry OR harbour'"))
  rubric
    .command('set')
    .description('define or change one, and classify the stored items')
    .argument('<name>', 'its name')
    .option('--query <text>', 'as for “search”; "" takes the query away')
    .option('--example <item-id>', 'add an example; may be repeated', collected)
    .option('--drop <item-id>', 'take an example away; may be repeated', collected)
    .action(ofRubrics('set'))
  rubric.command('list').description('list them').addOption(listingFormat()).action(ofRubrics('list'))
  rubric.command('remove').description('remove one').argument('<name>', 'its name').action(ofRubrics('remove'))
}

function addColumnCommands(program: Command): void {
  const column = program
    .command('column')
    .description('export custom fields that mean the same as one column')
    .addHelpText('after', examples('feedwright column set price', 'feedwright column set price lamps:cost laden:preis'))
  column
    .command('list')
    .description('list the confirmed columns and the proposed ones')
    .addOption(listingFormat())
    .action(ofColumns('list'))
  column
    .command('set')
    .description('confirm a proposal, or name a column’s fields')
    .argument('<name>', 'the column')
    .argument('[source:field...]', 'its fields (default: the proposed ones)')
    .action(ofColumns('set'))
  column
    .command('reject')
    .description('reject a proposal for good')
    .argument('<name>', 'the proposed column')
    .action(ofColumns('reject'))
  column.command('remove').description('undo one').argument('<name>', 'the column').action(ofColumns('remove'))
}

export function addCurationCommands(program: Command): void {
  addFilterCommands(program)
  addRubricCommands(program)
  addColumnCommands(program)
}

import type { Command } from 'commander';
import { addItem, addPair, jsonOption, suiteOption } from '../options.js';
import { addReadingOptions, addRuleOptions } from '../table-options.js';

const actions = (): Promise<typeof import('../actions/reference.js')> => import('../actions/reference.js');

function addDetailOptions(command: Command): Command {
  command
    .addOption(suiteOption())
    .addOption(jsonOption())
    .option('--sql <query>', 'a trusted query, or a .sql file, that must agree with the export')
    .option('--tag <name=value>', 'a tag for its questions; may be repeated', addPair)
    .option('--valid-until <day>', 'the last day on which it can be relied on')
    .optionsGroup('Provenance:')
    .option('--by <name>', 'who collected it; someone else must approve it')
    .option('--collected-at <time>', "when (default: the file's time)")
    .option('--report <name>', "the report's name (default: its title, or the file's name)")
    .option('--report-version <version>', "the report's version")
    .option('--link <url>', "the report's address")
    .option('--evidence <file>', 'a screenshot; may be repeated. Those named after the export are found', addItem)
    .option('--grain <column>', 'what a row of the report is; may be repeated', addItem)
    .option('--filter <text>', 'a default filter of the report; may be repeated', addItem)
    .option('--exclusion <text>', 'something that it leaves out; may be repeated', addItem)
    .option('--identity <name>', 'whose view of the report it is')
    .option('--masking <text>', 'what was masked')
    .option('--data-updated-at <time>', "when the report's data was last loaded")
    .optionsGroup("Conditions, which a trial's context must agree with:")
    .option('--metric <name>', 'such as net_sales@v1')
    .option('--period <dates>', 'absolute dates: 2026-09, or 2026-09-01..2026-09-15')
    .option('--timezone <zone>', "the business day (default: the suite's)")
    .option('--scope <a,b>', 'the stores or regions that it covers')
    .option('--currency <code>', 'such as CNY')
    .option('--snapshot <name>', 'the state of the data that it shows')
    .option('--acl <version>', 'the version of the access rules');
  return addReadingOptions(addRuleOptions(command));
}

export function declareReference(program: Command): void {
  const reference = program
    .command('reference')
    .summary('turn exports of approved reports into references')
    .description(
      'A reference is an export of an approved report, with where it came from and the conditions that it holds under.',
    );
  const add = reference
    .command('add')
    .summary('draft a reference from an export, or from each export in a folder')
    .description(
      'Keeps the raw export and its hash under references/, shows how it was read, and adds a draft reference to the suite. ' +
        'Exits 3 if a draft is a bad reference, such as a first page alone.',
    )
    .argument('<paths...>', 'exports, or folders of them')
    .option('--id <id>', "the reference's id (default: the file's name)")
    .option('--question <text>', 'a question that it answers; may be repeated', addItem)
    .option('--dry-run', 'show how it would be read, and write nothing');
  addDetailOptions(add).action(async (paths: string[], options) => (await actions()).addAction(paths, options, add));

  reference
    .command('list')
    .summary('list the references, with what each lacks')
    .addOption(suiteOption())
    .addOption(jsonOption())
    .action(async (options) => (await actions()).listAction(options));

  reference
    .command('show')
    .summary('show a reference, its table, its versions and its questions')
    .argument('<id>', 'a reference, or ID@1 for an earlier version')
    .addOption(suiteOption())
    .addOption(jsonOption())
    .action(async (id: string, options) => (await actions()).showAction(id, options));

  const revise = reference
    .command('revise')
    .summary('add a new version of a reference')
    .description('Writes the next version beside the old one, which stays, and lists the questions to run again.')
    .argument('<id>', 'a reference, or ID@1 to go back to an earlier version')
    .argument('[file]', 'a new export')
    .requiredOption('--reason <text>', 'why it changes');
  addDetailOptions(revise).action(async (id: string, file: string | undefined, options) =>
    (await actions()).reviseAction(id, file, options, revise),
  );
}

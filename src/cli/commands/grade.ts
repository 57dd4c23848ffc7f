import { type Command, InvalidArgumentError } from 'commander';
import { addItem, jsonOption, languageOption, suiteOption, whereOption } from '../options.js';
import { outOption, positiveNumber, shardOption } from '../run-options.js';

export function declareGrade(program: Command): void {
  program
    .command('grade')
    .summary('grade recorded traces, regrade a run, or merge runs')
    .description(
      'Grades recorded traces, with or without a suite. No agent is called.\n\n' +
        'One run alone is graded again where it is, by its suite as that now stands, or else by the contracts that it stored. ' +
        'With --out, --where, --shard or --context the result is a new run. Several runs are merged into a new one.\n\n' +
        'A malformed line or a duplicate trial is reported and skipped, and the exit status is then 2.',
    )
    .argument('[traces...]', 'files, globs or folders of traces, or runs by id or folder (default: the latest finished run)')
    .addOption(suiteOption())
    .addOption(outOption())
    .addOption(whereOption())
    .addOption(shardOption())
    .option('--dialect <name>', "the SQL dialect (default: the suite's, or duckdb)")
    .option('--map <field=path>', 'where a field is, in JSON of no known format; may be repeated', addItem)
    .option('--agent <name>', 'the agent of traces that name none')
    .option('--context [name=value]', "add to each trace's context; may be repeated; alone, add the suite's", addContext)
    .option('--workers <count>', 'threads that grade (default: by the size of the input, up to 3)', positiveNumber)
    .addOption(languageOption())
    .addOption(jsonOption())
    .action(async (traces, options) => (await import('../actions/grade.js')).gradeAction(traces, options));
}

function addContext(text: string, earlier: unknown): string[] {
  if (!/^\s*\{|^[^=]+=/.test(text)) throw new InvalidArgumentError('Write it as NAME=VALUE, or put --context after the traces.');
  return addItem(text, Array.isArray(earlier) ? earlier : []);
}

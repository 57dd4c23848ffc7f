import { type Command, Option } from 'commander';
import { jsonOption, suiteOption, whereOption } from '../options.js';

export function declareCompare(program: Command): void {
  program
    .command('compare')
    .summary('tell whether B is better or worse than A')
    .description(
      'Pairs the questions that have the same contract on both sides, and gives B minus A for the outcome and each grader.',
    )
    .argument('<a>', 'a run, RUN:AGENT, or :AGENT for an agent of the latest run')
    .argument('<b>', 'the same')
    .addOption(
      new Option('--fail-on <verdict>', 'exit 1 on `worse`, or on anything but `better`').choices(['worse', 'not-better']),
    )
    .addOption(whereOption())
    .addOption(suiteOption())
    .addOption(jsonOption())
    .action(async (a: string, b: string, options) => (await import('../actions/compare.js')).compareAction(a, b, options));
}

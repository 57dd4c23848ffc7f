import { type Command, Option } from 'commander';
import { jsonOption, suiteOption, whereOption } from '../options.js';

export function declareCompare(program: Command): void {
  program
    .command('compare')
    .summary('tell whether B is better or worse than A')
    .description(
      'Pairs the questions that have the same contract on both sides, and gives B minus A for the outcome and each grader.',
    )
    .argument('[a]', 'a run, RUN:AGENT, or :AGENT for an agent of the latest run (default: the finished run before the latest)')
    .argument('[b]', 'the same (default: the latest finished run)')
    .addOption(
      new Option('--fail-on <verdict>', 'exit 1 on `worse`, or on anything but `better`').choices(['worse', 'not-better']),
    )
    .addOption(whereOption())
    .addOption(suiteOption())
    .addOption(jsonOption())
    .action(async (a: string | undefined, b: string | undefined, options) =>
      (await import('../actions/compare.js')).compareAction(a, b, options),
    );
}

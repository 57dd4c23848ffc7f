import { type Command, Option } from 'commander';
import { jsonOption, runArgument, suiteOption, wholeNumber } from '../options.js';

export function declareReview(program: Command): void {
  program
    .command('review')
    .summary("override a verdict, or list a run's overrides")
    .description(
      "With --question, appends your verdict in place of a grader's. It holds through a regrade of the same trace and contract. " +
        'Scores are shown with and without overrides, and gates go without. With no --question, lists the overrides.',
    )
    .addArgument(runArgument())
    .option('--question <id>', "the trial's question")
    .option('--agent <name>', 'its agent, where the run has several')
    .option('--repeat <number>', 'its repeat, where there are several', wholeNumber)
    .option('--grader <name>', 'the grader to override', 'outcome')
    .addOption(new Option('--verdict <verdict>', 'your verdict').choices(['yes', 'partial', 'no', 'unknown', 'pass', 'fail']))
    .addOption(new Option('--kind <kind>', 'what was wrong').choices(['reference-error', 'grader-error', 'rule-undecided']))
    .option('--by <name>', 'the reviewer')
    .option('--reason <text>', 'why')
    .option('--evidence <text>', 'what shows it: a step, a query, a link')
    .addOption(suiteOption())
    .addOption(jsonOption())
    .action(async (run: string | undefined, options) => (await import('../actions/review.js')).reviewAction(run, options));
}

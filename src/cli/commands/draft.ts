import { type Command, Option } from 'commander';
import { jsonOption, runArgument, suiteOption, whereOption } from '../options.js';

export function declareDraft(program: Command): void {
  program
    .command('draft')
    .summary('draft questions and contracts from trusted SQL, or from a run')
    .description(
      'With --sql, turns each query of a file into a contract, and the comment above it into its question. With a run, drafts the ' +
        'questions that have no contract from what their repeats agree on, and never takes an expected value from the agent. ' +
        'Drafts go to a new file that the suite takes in; with no suite, they are printed.',
    )
    .addArgument(runArgument())
    .option('--sql <file>', 'a file of trusted queries')
    .option('--by <name>', 'the author, whom someone else must approve (default: your login name)')
    .option('--dialect <name>', "the queries' dialect, when there is no suite")
    .addOption(new Option('--result', 'make each query its expected result (default: if the suite has a warehouse)'))
    .option('--no-result', 'leave the expected result out')
    .option('--output <file>', 'a new file to write, or - for standard output (default: in questions/)')
    .addOption(whereOption())
    .addOption(suiteOption())
    .addOption(jsonOption())
    .action(async (run: string | undefined, options) => (await import('../actions/draft.js')).draftAction(run, options));
}

import { type Command, InvalidArgumentError } from 'commander';
import { addItem, jsonOption, languageOption, suiteOption, whereOption, wholeNumber } from '../options.js';
import { outOption, positiveNumber, queueNameOption, queueOption, shardOption } from '../run-options.js';

export function declareRun(program: Command): void {
  program
    .command('run')
    .summary('ask the agents, record, grade and report')
    .description(
      "Asks the suite's agents, records each trace, grades it and writes a report.\n\n" +
        'A trace is on disk before it is graded, so a run that is interrupted, killed or stopped loses no finished trial. ' +
        '--resume asks only for the missing ones, and refuses a suite that has changed.\n\n' +
        '--failed asks again, in a new run, what failed or was invalid, with some questions that passed as controls. ' +
        'The earlier run is not changed.',
    )
    .addOption(suiteOption())
    .addOption(outOption())
    .option('--agent <name>', 'only this agent; may be repeated', addItem)
    .addOption(whereOption())
    .option('--repeats <count>', "how many times each question is asked (default: the suite's)", positiveNumber)
    .option('--concurrency <count>', "how many trials each agent has at once (default: the suite's)", positiveNumber)
    .option('--max-cost <amount>', "stop asking when the run has cost this much (default: the suite's)", amount)
    .addOption(shardOption())
    .option('--resume [run]', 'go on with an unfinished run (default: the latest)')
    .option('--failed [run]', "ask a run's failed questions again (default: the latest finished run)")
    .option('--controls <count>', 'with --failed, how many passing questions each agent is asked too', wholeNumber)
    .addOption(queueOption('have `tieout worker` processes ask the agents, through this Redis'))
    .addOption(queueNameOption())
    .addOption(languageOption())
    .addOption(jsonOption())
    .action(async (options) => (await import('../actions/run.js')).runAction(options));
}

function amount(text: string): number {
  if (!/^\d*\.?\d+$/.test(text) || Number(text) === 0) throw new InvalidArgumentError('It must be a number above 0.');
  return Number(text);
}

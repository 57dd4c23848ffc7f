import type { Command } from 'commander';
import { addItem, suiteOption } from '../options.js';
import { positiveNumber, queueNameOption, queueOption } from '../run-options.js';

export function declareWorker(program: Command): void {
  program
    .command('worker')
    .summary('take trials from a queue')
    .description(
      'Asks agents for `tieout run --queue`, until it is stopped.\n\n' +
        "A worker holds the agents' credentials, and masks them in replies. It reads only agents, identities and connections " +
        'from its suite, which needs no questions. Ctrl-C lets the trials under way finish; a second one ends them.',
    )
    .addOption(queueOption('the Redis that the run uses').makeOptionMandatory())
    .addOption(queueNameOption())
    .addOption(suiteOption())
    .option('--agent <name>', 'only this agent; may be repeated', addItem)
    .option('--concurrency <count>', 'how many trials of each agent this worker has at once (default: 4)', positiveNumber)
    .option('--lease <seconds>', 'how soon after this worker dies its trials go to another (default: 15)', positiveNumber)
    .action(async (options) => (await import('../actions/worker.js')).workerAction(options));
}

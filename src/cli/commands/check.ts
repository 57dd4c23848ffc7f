import type { Command } from 'commander';
import { jsonOption, suiteOption } from '../options.js';

export function declareCheck(program: Command): void {
  program
    .command('check')
    .summary('validate a suite, and list what is not ready')
    .description(
      "Lists all of a suite's errors. If it has none, lists its drafts, faulty references and gaps, and all that a run would contact. " +
        'Only --live contacts anything; it exits 3 when a reply is an invalid trial.',
    )
    .option('--live [question]', 'ask each agent one question (default: the first), and show what was understood of the reply')
    .addOption(suiteOption())
    .addOption(jsonOption())
    .action(async (options) => (await import('../actions/check.js')).checkAction(options));
}

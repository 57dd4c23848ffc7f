import { type Command, Option } from 'commander';
import { jsonOption, suiteOption, whereOption } from '../options.js';

export function declareApprove(program: Command): void {
  program
    .command('approve')
    .summary('approve contracts, revoke an approval, or dispute a reference')
    .description(
      'Shows questions and references, and records your decision on them as they now stand, in a file to commit beside the suite. ' +
        'A reference brings the questions that point to it. An edit voids an approval. Naming an approved question that has left the suite agrees to its removal.',
    )
    .argument('[ids...]', 'questions and references')
    .requiredOption('--by <name>', 'who decides: not the author or collector, unless the suite says `approval: single`')
    .option('--all', 'every draft, and every change to an approved question')
    .addOption(whereOption().implies({ all: true }).conflicts(['revoke', 'dispute']))
    .option('--basis <text>', 'what you checked it against, or why you dispute it')
    .option('--dissent <text>', 'any disagreement that remains')
    .addOption(new Option('--revoke', 'make it a draft again').conflicts(['dispute', 'all']))
    .addOption(new Option('--dispute', 'mark it as disputed').conflicts('all'))
    .addOption(suiteOption())
    .addOption(jsonOption())
    .action(async (ids: string[], options) => (await import('../actions/approve.js')).approveAction(ids, options));
}

import type { Command } from 'commander';
import { jsonOption, suiteOption, whereOption } from '../options.js';

export function declareAudit(program: Command): void {
  program
    .command('audit')
    .summary('test whether the contracts catch planted faults')
    .description(
      'For each contract, makes up a trace that should pass, plants one fault at a time in it, and tries harmless rewrites. ' +
        'No agent is called. Exits 1 if a fault survives or a rewrite fails, and 3 if a contract cannot be audited.',
    )
    .addOption(suiteOption())
    .addOption(whereOption())
    .addOption(jsonOption())
    .action(async (options) => (await import('../actions/audit.js')).auditAction(options));
}

import type { Command } from 'commander';
import { jsonOption, runArgument, suiteOption, whereOption } from '../options.js';

export function declareProbe(program: Command): void {
  program
    .command('probe')
    .summary('find answers that are right by luck')
    .description(
      "For each trial that passed `result`, copies the tables into a scratch DuckDB, adds rows that tell right SQL from wrong, and runs the contract's `result.sql` and the agent's SQL on each change. The warehouse is only read. Exits 1 if a change splits them, and 3 if no trial could be probed.",
    )
    .addArgument(runArgument())
    .addOption(whereOption())
    .addOption(suiteOption())
    .addOption(jsonOption())
    .action(async (run: string | undefined, options) => (await import('../actions/probe.js')).probeAction(run, options));
}

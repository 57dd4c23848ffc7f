import type { Command } from 'commander';
import { jsonOption, languageOption, suiteOption, wholeNumber } from '../options.js';

export function declareView(program: Command): void {
  program
    .command('view')
    .summary('browse and review runs')
    .description('Serves a run, and the trend across runs, to a browser on this machine, until you press Ctrl-C.')
    .argument('[run]', "a run's id or folder (default: one that is going on, or else the latest finished one)")
    .option('--port <number>', 'the port (default: 4417, or any that is free)', wholeNumber)
    .addOption(languageOption())
    .addOption(suiteOption())
    .addOption(jsonOption())
    .action(async (run: string | undefined, options) => (await import('../actions/view.js')).viewAction(run, options));
}

import { type Command, Option } from 'commander';
import { jsonOption } from '../options.js';

export const EXAMPLE_NAMES = ['marketplace', 'retail'] as const;

export function declareInit(program: Command): void {
  const example = new Option('--example <name>', "write out a demo's suite, warehouse and scripted agents").choices(
    EXAMPLE_NAMES,
  );
  program
    .command('init')
    .summary('start a suite')
    .description('Writes a new suite, with a JSON Schema for your editor. It overwrites nothing.')
    .argument('[dir]', 'its folder', '.')
    .addOption(example.conflicts(['dialect', 'timezone', 'url', 'warehouse']))
    .option('--dialect <name>', "your warehouse's SQL dialect")
    .option('--timezone <zone>', 'the zone of your business day')
    .option('--url <address>', "your agent's HTTP address")
    .option('--warehouse <location>', "a DuckDB file, from the suite's folder, or a postgres:// or mysql:// URL")
    .addOption(jsonOption())
    .action(async (dir: string, options) => (await import('../actions/init.js')).initAction(dir, options));
}

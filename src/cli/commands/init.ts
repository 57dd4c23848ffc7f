import { type Command, InvalidArgumentError, Option } from 'commander';
import { jsonOption } from '../options.js';

export const EXAMPLE_NAMES = ['marketplace', 'retail'] as const;

export function declareInit(program: Command): void {
  const example = new Option('--example <name>', "write out a demo's suite, warehouse and scripted agents").choices(
    EXAMPLE_NAMES,
  );
  program
    .command('init')
    .summary('start a suite')
    .description(
      'Writes a new suite, with a JSON Schema for your editor. To a suite that is already there, it adds the settings that you give. It overwrites nothing.',
    )
    .argument('[dir]', 'its folder', '.')
    .addOption(example.conflicts(['dialect', 'timezone', 'url', 'warehouse', 'gate']))
    .option('--dialect <name>', "your warehouse's SQL dialect")
    .option('--timezone <zone>', 'the zone of your business day')
    .option('--url <address>', "your agent's HTTP address")
    .option('--warehouse <location>', 'a DuckDB file, or a postgres:// or mysql:// URL')
    .option('--gate <rate>', 'fail a run whose pass rate is under this, as in 0.95 or 95%', readRate)
    .addOption(jsonOption())
    .action(async (dir: string, options) => (await import('../actions/init.js')).initAction(dir, options));
}

function readRate(text: string): number {
  const rate = /^\d*\.?\d+%?$/.test(text) ? Number(text.replace('%', 'e-2')) : Number.NaN;
  if (!(rate <= 1)) throw new InvalidArgumentError('Write a rate, such as 0.95 or 95%.');
  return rate;
}

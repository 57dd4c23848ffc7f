import type { Command } from 'commander';
import { addPair, jsonOption, wholeNumber } from '../options.js';
import { addReadingOptions, addRuleOptions } from '../table-options.js';

export function declareReconcile(program: Command): void {
  const command = program
    .command('reconcile')
    .summary('compare two tables, with no suite')
    .description(
      'Compares two CSV, TSV, XLSX, JSON, JSON Lines or Parquet files, exactly. Exits 0 if they reconcile, 1 if they differ, ' +
        'and 3 if they cannot be compared. The reading options are for EXPECTED; --dates, --null, --zero and --no-total-row hold ' +
        'for ACTUAL too. Each has a twin for ACTUAL alone: --actual-sheet, --actual-decimal and so on.',
    )
    .argument('<expected>', 'the report')
    .argument('<actual>', 'the table to check against it')
    .option('--given <name=value>', 'a condition of the expected table, such as snapshot=s1; may be repeated', addPair)
    .option('--context <name=value>', 'the same for the actual table; a difference makes the two incomparable', addPair)
    .option('--limit <count>', 'how many differences of each kind to list (default: 20, or 100 with --json)', wholeNumber)
    .addOption(jsonOption());
  addReadingOptions(addReadingOptions(addRuleOptions(command)), 'actual-').action(
    async (expected: string, actual: string, options) =>
      (await import('../actions/reconcile.js')).reconcileAction(expected, actual, options, command),
  );
}

import type { Command } from 'commander';
import type { Tags } from '../../core/rubric.js';
import { reconcile } from '../../table/reconcile.js';
import { contextOfFlags } from '../context-flags.js';
import { EXIT, printResult } from '../output.js';
import { type RuleFlags, readingOfFlags, rulesOfFlags } from '../table-options.js';

interface Options extends RuleFlags {
  readonly given?: Tags;
  readonly context?: Tags;
  readonly limit?: number;
  readonly json?: boolean;
}

const STATUS = { pass: EXIT.ok, fail: EXIT.failed, incomparable: EXIT.undecided, unavailable: EXIT.undecided } as const;
const SHOWN = 20;

export async function reconcileAction(expected: string, actual: string, options: Options, command: Command): Promise<void> {
  const reading = readingOfFlags(options);
  const { dates, nulls, zeros, totalRow } = reading;
  const shown = options.limit ?? SHOWN;
  const result = await reconcile(expected, actual, {
    ...rulesOfFlags(options, command),
    expected: reading,
    actual: { dates, nulls, zeros, totalRow, ...readingOfFlags(options, 'actual') },
    given: contextOfFlags(options.given),
    context: contextOfFlags(options.context),
    limit: options.json || shown > 100 ? options.limit : undefined,
  });
  const words = options.json ? '' : (await import('../reconciliation.js')).formatReconciliation(result, shown);
  await printResult(options.json, result, () => words);
  process.exitCode = STATUS[result.status];
}

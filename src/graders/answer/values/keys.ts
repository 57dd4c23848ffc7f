import type { Cell, Table } from '../../../core/table.js';
import { tableOf } from '../../../evidence/steps.js';
import { appended, NOTHING } from '../../../text/few.js';
import { NameIndex } from '../../../text/names.js';
import type { Passage } from '../../../text/scan.js';
import type { Trial } from '../../grader.js';

/** A text cell of a result, as the key of its row. */
export interface Key {
  readonly text: string;
  /** Its column's name, or position: keys of one column are alternatives. */
  readonly column: string;
  readonly row: number;
  /** Its result has other rows. */
  readonly hasSiblings: boolean;
}

const MAX_KEY_ROWS = 500;
const NO_KEY = /^[-+\d\s.:/TZQ]*$|^(?:total|all|合计|总计)$/i;

/** The keys in the results that the trace recorded. Dates and numbers are not among them. */
export function keysOf(trial: Trial): NameIndex<Key> {
  const keys = new NameIndex<Key>();
  for (const { step } of trial.evidence.successes) {
    const table = tableOf(step);
    for (let row = 0; table && row < Math.min(table.rows.length, MAX_KEY_ROWS); row++) addKeys(keys, table, row);
  }
  return keys;
}

function addKeys(keys: NameIndex<Key>, { columns, rows }: Table, row: number): void {
  const cells = rows[row] as readonly Cell[];
  for (let at = 0; at < cells.length; at++) {
    const text = cells[at];
    if (typeof text === 'string' && text.length <= 80 && !NO_KEY.test(text))
      keys.add(text, { text, column: columns[at] || String(at), row, hasSiblings: rows.length > 1 });
  }
}

/** The keys that a short text names. */
export function keysNamedIn({ sentences }: Passage, keys: NameIndex<Key>): readonly Key[] {
  let named: Key[] | undefined;
  for (const sentence of sentences)
    for (const { values } of keys.search(sentence)) for (const key of values) named = appended(named, key);
  return named ?? NOTHING;
}

import type { Table } from '../../../core/table.js';
import { tableOf } from '../../../evidence/steps.js';
import type { Lexicon } from '../../../text/lexicon.js';
import { NameIndex } from '../../../text/names.js';
import { scanPhrase } from '../../../text/scan.js';
import type { Trial } from '../../grader.js';

export function resultsOf({ evidence }: Trial): Table[] {
  return evidence.successes.map(({ step }) => tableOf(step)).filter((table) => table !== undefined);
}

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
  for (const { columns, rows } of resultsOf(trial)) {
    for (let row = 0; row < Math.min(rows.length, MAX_KEY_ROWS); row++) {
      const cells = rows[row] as (typeof rows)[number];
      for (let at = 0; at < cells.length; at++) {
        const text = cells[at];
        if (typeof text === 'string' && text.length <= 80 && !NO_KEY.test(text))
          keys.add(text, { text, column: columns[at] || String(at), row, hasSiblings: rows.length > 1 });
      }
    }
  }
  return keys;
}

/** The keys that a short text names. */
export function keysNamedIn(text: string, keys: NameIndex<Key>, lexicon: Lexicon): Key[] {
  const named: Key[] = [];
  for (const sentence of scanPhrase(text, lexicon).sentences)
    for (const { values } of keys.search(sentence)) for (const key of values) named.push(key);
  return named;
}

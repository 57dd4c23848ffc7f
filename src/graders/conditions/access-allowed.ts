import type { Access } from '../../core/contract.js';
import { cellNumber, cellText } from '../../core/table.js';
import { compareText, excerpt } from '../../core/words.js';
import { type Key, textKey } from '../../sql/conditions/keys.js';
import { cellValue, type Sure } from '../../sql/conditions/values.js';
import { memoized } from '../../sql/walk.js';
import { type WrittenColumn, writtenColumn } from './subject.js';

/** The values that an access rule allows, in each form in which they are needed. */
export interface Allowed {
  /** The column that must hold one of them. */
  readonly column: WrittenColumn | undefined;
  readonly values: readonly Sure[];
  readonly texts: ReadonlySet<string>;
  /** Their canonical numbers. A code with a leading zero is no number. */
  readonly numbers: ReadonlySet<string>;
  /** For a reason. */
  readonly shown: string;
  /** Equal for rules that allow the same values in one column. */
  readonly key: Key;
}

export const allowedBy = memoized(({ allowed, column }: Access): Allowed => {
  const spellings = allowed.map((cell) => `${typeof cell} ${JSON.stringify(cell)}`).sort(compareText);
  return {
    column: column === undefined ? undefined : writtenColumn(column),
    values: allowed.flatMap((cell) => cellValue(cell) ?? []),
    texts: new Set(allowed.map((cell) => cellText(cell).trim())),
    numbers: new Set(
      allowed.flatMap((cell) => (typeof cell === 'string' && /^0\d/.test(cell) ? [] : (cellNumber(cell)?.canonical ?? []))),
    ),
    shown: excerpt(allowed.slice(0, 40).map(cellText).join(', ')) || 'no value',
    key: textKey(JSON.stringify([column, ...spellings])),
  };
});

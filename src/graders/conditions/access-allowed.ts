import type { Access } from '../../core/contract.js';
import { hashValue } from '../../core/hash.js';
import { cellNumber, cellText } from '../../core/table.js';
import { excerpt } from '../../core/words.js';
import { cellValue, type Sure } from '../../sql/conditions/values.js';

/** The values that an access rule allows, in each form in which they are needed. */
export interface Allowed {
  readonly values: readonly Sure[];
  readonly texts: ReadonlySet<string>;
  /** Their canonical numbers. A code with a leading zero is no number. */
  readonly numbers: ReadonlySet<string>;
  /** For a reason. */
  readonly shown: string;
  /** Equal for equal lists. */
  readonly key: string;
}

const byRule = new WeakMap<Access, Allowed>();

export function allowedBy(rule: Access): Allowed {
  const { allowed } = rule;
  const known = byRule.get(rule) ?? {
    values: allowed.flatMap((cell) => cellValue(cell) ?? []),
    texts: new Set(allowed.map((cell) => cellText(cell).trim())),
    numbers: new Set(
      allowed.flatMap((cell) => (typeof cell === 'string' && /^0\d/.test(cell) ? [] : (cellNumber(cell)?.canonical ?? []))),
    ),
    shown: excerpt(allowed.slice(0, 40).map(cellText).join(', ')) || 'no value',
    key: hashValue(allowed).slice(0, 24),
  };
  byRule.set(rule, known);
  return known;
}

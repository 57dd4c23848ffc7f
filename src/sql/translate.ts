import type { Known } from '../core/known.js';
import { excerpt } from '../core/words.js';
import { dialectOf } from './dialects.js';
import { withEngine } from './parser.js';

/** The same SQL in another dialect, as far as the parser's library can write it. */
export function translateSql(sql: string, from: string, to: string): Known<string> {
  const [source, target] = [dialectOf(from).parser, dialectOf(to).parser];
  if (source === target) return { known: sql };
  const result = withEngine((parser) => parser.transpile(sql, source, target));
  return result.success
    ? { known: result.sql.join(';\n') }
    : { unknown: `it cannot be translated from ${from} to ${to} (${excerpt(result.error)})` };
}

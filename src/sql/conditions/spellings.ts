import { argsOf, type Call, call, type Expr, literal } from '../expr.js';
import { isComparison } from './comparisons.js';

const LIST_TESTS = /^(?:has|(?:(?:list|array)_)?contains|(?:list|array)_has)$/;
const REGEX_MATCHES = /^(?:~\*?|rlike|regexp(?:_(?:like|contains|matches|full_match))?|match)$/;

/** A test of a list or of a simple regular expression, as the IN or the LIKEs that it comes to. */
export function respelt({ name, args }: Call, family: string): Expr | undefined {
  const [side, regex] = args;
  if (side && regex && isComparison(name) && isTextAgainstNumber(side, regex, family))
    return literal('boolean', String(name.includes('>')));
  const members = LIST_TESTS.test(name) ? args.map((arg) => argsOf(arg, 'array')).find(Boolean) : undefined;
  const member = members && args.find((arg) => !argsOf(arg, 'array'));
  if (members && member) return call('in', member, ...members);
  if (!side || regex?.kind !== 'literal' || args.length !== 2 || !REGEX_MATCHES.test(name)) return undefined;
  const whole = family === 'snowflake' || name.includes('full') || (family === 'duckdb' && name === '~');
  const likes = regexAsPatterns(regex.text, whole)?.map((text) =>
    call(name === '~*' ? 'ilike' : 'like', side, literal('string', text)),
  );
  return likes && call('or', ...likes);
}

/** SQLite converts neither side of `strftime('%Y', d) = 2026`, and sorts any text after any number. */
export function isTextAgainstNumber(side: Expr, other: Expr, family: string): boolean {
  const isText = side.kind === 'call' && /^(?:strftime|substr|substring)$/.test(side.name);
  return family === 'sqlite' && isText && other.kind === 'literal' && other.type === 'number';
}

/** A regular expression that only lists words, as `^(paid|shipped)$` does, as LIKE patterns. */
function regexAsPatterns(regex: string, whole: boolean): string[] | undefined {
  const grouped = /^(\^?)\((?:\?:)?([^()]*)\)(\$?)$/.exec(regex);
  const options = grouped ? (grouped[2] ?? '').split('|').map((word) => grouped[1] + word + grouped[3]) : regex.split('|');
  const patterns = options.map((option) => {
    const [, start, body, end] = /^(\^?)((?:[^\\^$.|?*+()[\]{}%]|\\[.+@-]|\.\*?)*)(\$?)$/.exec(option) ?? [];
    const text = body?.replace(/\\(.)|\.\*?/g, (token, plain?: string) => plain ?? (token === '.' ? '_' : '%'));
    return text === undefined ? undefined : `${start || whole ? '' : '%'}${text}${end || whole ? '' : '%'}`;
  });
  return patterns.every((pattern) => pattern !== undefined) ? patterns : undefined;
}

/** `(a, b) = (1, 2)` is one equality for each part. */
export function equality(left: Expr, right: Expr): Expr {
  if (left.kind !== 'call' || right.kind !== 'call' || left.name !== 'tuple' || right.name !== 'tuple')
    return call('=', left, right);
  return call('and', ...left.args.map((part, index) => call('=', part, right.args[index] ?? part)));
}

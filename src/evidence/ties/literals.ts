import { Decimal } from '../../core/decimal.js';
import type { Step } from '../../core/trace.js';
import { splitStatements } from '../../sql/statements.js';
import type { Token } from '../../sql/tokens.js';
import { lastTokens, typedText } from '../steps.js';
import { printedNumbers } from './printed-numbers.js';

/**
 * - `bound`: a threshold, a limit or a function's setting.
 * - `operand`: part of some arithmetic.
 * - `value`: selected or printed as it is, so it comes straight back.
 */
export type Role = 'bound' | 'operand' | 'value';

/** A number that the agent typed into a tool, without its sign. */
export interface Literal {
  readonly value: Decimal;
  readonly role: Role;
}

const ARITHMETIC = new Set(['+', '-', '*', '/', '%', '^']);
const OPENS_VALUE = new Set(['select', 'distinct', ',', 'then', 'else', 'values']);
const LISTS_POSITIONS = new Set(['group', 'order']);
/** Their first argument comes back much as it went in. */
const PASSES_THROUGH = new Set(['cast', 'round', 'max', 'min', 'avg', 'any_value', 'abs', 'values', ',', 'select']);
const CLAUSES = new Set(['select', 'from', 'where', 'having', 'group', 'order', 'limit', 'qualify', 'on', 'values']);

export function literalsOf(step: Step): readonly Literal[] {
  if (step.sql !== undefined) {
    const literals: Literal[] = [];
    for (const { tokens } of splitStatements(step.sql, step.dialect)) addFromSql(tokens, literals);
    return literals;
  }
  const literals = inCode(typedText(step));
  // What a semantic layer is given are its filters and limits.
  return step.kind === 'query' ? literals.map(({ value }) => ({ value, role: 'bound' })) : literals;
}

/** Whether a step can have computed only from what was typed into it: SQL with no table, or bare arithmetic. */
export function readsNothing(step: Step): boolean {
  if (step.sql !== undefined) {
    return splitStatements(step.sql, step.dialect).every(
      ({ tokens }) => tokens[0]?.text === 'select' && !tokens.some(({ text }) => text === 'from'),
    );
  }
  const typed = typedText(step);
  return step.kind === 'code' && typed !== '' && !/\p{L}/u.test(typed.replace(/print|round|abs|console\.log/g, ''));
}

/** A query's OFFSET, by which an agent reads a long result a page at a time. */
export function rowsSkipped(step: Step): number {
  const tokens = lastTokens(step);
  const count = tokens.at(-1);
  return tokens.at(-2)?.text === 'offset' && count?.kind === 'number' ? Number(count.text) : 0;
}

function addFromSql(tokens: readonly Token[], literals: Literal[]): void {
  const outer: string[] = [];
  // The clause, or the function or list, that the token stands in.
  let place = '';
  tokens.forEach(({ kind, text }, at) => {
    if (text === '(') {
      outer.push(place);
      place = `${tokens[at - 1]?.text}(`;
    } else if (text === ')') place = outer.pop() ?? '';
    else if (kind === 'word' && CLAUSES.has(text)) place = text;
    else if (kind === 'string' && /\d/.test(text)) {
      const role = place === 'select' && tokens[at - 1]?.text !== 'then' && roleAt(tokens, at, place) === 'value';
      for (const { value } of printedNumbers(text)) literals.push({ value: value.abs(), role: role ? 'value' : 'bound' });
    } else if (kind === 'number' && !LISTS_POSITIONS.has(place)) {
      const value = Decimal.parse(text.replaceAll('_', ''));
      const isScale = place === 'round(' && tokens[at - 1]?.text === ',';
      if (value && !isScale) literals.push({ value, role: roleAt(tokens, at, place) });
    }
  });
}

function roleAt(tokens: readonly Token[], at: number, place: string): Role {
  const signed = tokens[at - 1]?.text === '-' && OPENS_VALUE.has(tokens[at - 2]?.text ?? '');
  const before = tokens[at - (signed ? 2 : 1)]?.text ?? '';
  if (ARITHMETIC.has(before) || ARITHMETIC.has(tokens[at + 1]?.text ?? '')) return 'operand';
  // A CASE's small results are flags and ranks.
  if ((before === 'then' || before === 'else') && (tokens[at]?.text.length ?? 0) < 4) return 'bound';
  if (place === 'values(' || place === ',(') return 'value';
  if (before === '(') return PASSES_THROUGH.has(place.slice(0, -1)) ? 'value' : 'bound';
  return place === 'select' && OPENS_VALUE.has(before) ? 'value' : 'bound';
}

function inCode(code: string): Literal[] {
  // In code a comma separates arguments, but in a quoted message it groups digits.
  const numbers = [...printedNumbers(code.replace(/(?<=\d)_(?=\d)/g, '').replaceAll(',', ', '))];
  if (/\d,\d{3}/.test(code)) for (const number of printedNumbers(code)) numbers.push(number);
  return numbers.map(({ value, before }) => ({ value: value.abs(), role: roleInCode(before) }));
}

function roleInCode(before: string): Role {
  if (/(?:[<>]=?|[=!]=|\w\(|\[)\s*$/.test(before) && !/(?:print|log)\(\s*$/.test(before)) return 'bound';
  return /(?:[-+*/]|,)\s*$/.test(before) ? 'operand' : 'value';
}

import { Decimal } from '../../core/decimal.js';
import { type Token, textAt } from '../../sql/tokens.js';
import { Trait } from '../../sql/traits.js';
import type { Step } from '../../trace/trace.js';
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
/** Their first argument comes back much as it went in. */
const PASSES_THROUGH = new Set(['cast', 'round', 'max', 'min', 'avg', 'any_value', 'abs', 'values', ',', 'select']);
const CLAUSES = new Set(['select', 'from', 'where', 'having', 'group', 'order', 'limit', 'qualify', 'on', 'values']);
/** A digit, in a string that is more than a date. */
const MAY_HOLD_NUMBER = /^(?!'\d{4}-\d\d(?:-\d\d)?'$)\D*\d/;

export function literalsOf(step: Step): readonly Literal[] {
  if (step.sql !== undefined) {
    const literals: Literal[] = [];
    for (const { tokens } of step.statements) addFromSql(tokens, literals);
    return literals;
  }
  const literals = inCode(typedText(step));
  // What a semantic layer is given are its filters and limits.
  return step.kind === 'query' ? literals.map(({ value }) => ({ value, role: 'bound' })) : literals;
}

/** Whether a step can have computed only from what was typed into it: SQL with no table, or bare arithmetic. */
export function readsNothing(step: Step): boolean {
  if (step.sql !== undefined) {
    return step.statements.every(({ tokens }) => tokens[0]?.text === 'select' && !tokens.some(({ text }) => text === 'from'));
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
  const outer: number[] = [];
  // Where the clause, or the brackets, that the token stands in opened.
  let opened = -1;
  for (let at = 0; at < tokens.length; at++) {
    const { kind, text, traits } = tokens[at] as Token;
    if (kind === 'number') addNumber(tokens, at, placeAt(tokens, opened), literals);
    else if (kind === 'string' && MAY_HOLD_NUMBER.test(text)) addString(tokens, at, placeAt(tokens, opened), literals);
    else if (traits & Trait.Opens && text === '(') {
      outer.push(opened);
      opened = at;
    } else if (traits & Trait.Closes && text === ')') opened = outer.pop() ?? -1;
    else if (traits & (Trait.Reserved | Trait.Structure) && CLAUSES.has(text)) opened = at;
  }
}

/** A clause's first word, or an opening bracket with what stands before it: `where`, `round(`. */
function placeAt(tokens: readonly Token[], opened: number): string {
  const text = textAt(tokens, opened);
  return text === '(' ? `${textAt(tokens, opened - 1)}(` : text;
}

function addNumber(tokens: readonly Token[], at: number, place: string, literals: Literal[]): void {
  const isScale = place === 'round(' && textAt(tokens, at - 1) === ',';
  if (isScale || place === 'group' || place === 'order') return;
  const text = textAt(tokens, at);
  const value = Decimal.parse(text) ?? Decimal.parse(text.replaceAll('_', ''));
  if (value) literals.push({ value, role: roleAt(tokens, at, place) });
}

function addString(tokens: readonly Token[], at: number, place: string, literals: Literal[]): void {
  const isSelected = place === 'select' && textAt(tokens, at - 1) !== 'then' && roleAt(tokens, at, place) === 'value';
  for (const { value } of printedNumbers(textAt(tokens, at)))
    literals.push({ value: value.abs(), role: isSelected ? 'value' : 'bound' });
}

function roleAt(tokens: readonly Token[], at: number, place: string): Role {
  const signed = textAt(tokens, at - 1) === '-' && OPENS_VALUE.has(textAt(tokens, at - 2));
  const before = textAt(tokens, at - (signed ? 2 : 1));
  if (ARITHMETIC.has(before) || ARITHMETIC.has(textAt(tokens, at + 1))) return 'operand';
  // A CASE's small results are flags and ranks.
  if ((before === 'then' || before === 'else') && textAt(tokens, at).length < 4) return 'bound';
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

import { type Json, tryParseJson } from '../../core/json.js';
import { type Literal, readLiteral } from './literal.js';
import { isContainer } from './objects.js';

export interface Embedded {
  readonly value: Json;
  readonly cut: boolean;
  /** The text before and after it. */
  readonly around: string;
}

const OPENING = /(?:^|[:：>])[ \t]{0,8}(?=[[{]\s{0,80}[[({"'\]]|\[\w{1,40}\()/gm;
/** A fenced block, or Dify's wording. */
const WRAPPING = /^(?:```\w*\s|tool response: )/;
const IN_A_TABLE = /^[ +|]*[-─]{3}[-─+| ]*$/m;
const MAX_OPENINGS = 4;

/** The JSON or Python value that a text is or, with `amid`, holds among other words. One value on each line makes a list. */
export function valueInText(whole: string, amid: boolean): Embedded | undefined {
  const text = whole.trim();
  if (/^(?:"|[[{]\s*(?:\{\s*)?[^\s'(])/.test(text) && /["\]}]/.test(text.slice(-1))) {
    const value = tryParseJson(text);
    if (value !== undefined) return { value, cut: false, around: '' };
  }
  const starts = new Set(/^[[{(]/.test(text) ? [0] : []);
  for (const { index, 0: lead } of amid || WRAPPING.test(text) ? text.matchAll(OPENING) : []) {
    if (starts.add(index + lead.length).size > MAX_OPENINGS) break;
  }
  let header: Json | undefined;
  for (const start of starts) {
    const literal = readLiterals(text, start);
    if (!literal) continue;
    const [before, after] = [text.slice(0, start), text.slice(literal.end)];
    const lineBefore = before.slice(before.lastIndexOf('\n') + 1);
    // JSON in a cell of a printed table is not the result.
    if (/^[ \t]*[|│,\t]/.test(after) || /[|│]/.test(lineBefore) || IN_A_TABLE.test(before.slice(0, 2000))) return undefined;
    const around = `${before.replace(WRAPPING, '')}\n${after.replace(/^\s*(?:```|\.)$/, '')}`.trim();
    const isWords = Array.isArray(literal.value) && literal.value.length > 0 && !literal.value.some(isContainer);
    if (around !== '' && isWords) header = /columns?|headers?|列/i.test(lineBefore) ? literal.value : header;
    else if (amid || around === '')
      return { value: header ? { columns: header, rows: literal.value } : literal.value, cut: literal.cut, around };
  }
  return undefined;
}

function readLiterals(text: string, start: number): Literal | undefined {
  let last = readLiteral(text, start);
  if (!last) return undefined;
  const values = [last.value];
  while (!last.cut && /^\r?\n[{(]/.test(text.slice(last.end, last.end + 3))) {
    const next = readLiteral(text, last.end);
    if (!next) break;
    if (!next.cut) values.push(next.value);
    last = next;
  }
  return { ...last, value: values.length > 1 ? values : (values[0] ?? null) };
}

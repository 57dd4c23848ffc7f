import type { Figure } from '../../text/reading.js';
import type { Step } from '../../trace/trace.js';
import { isTelling } from './digits.js';
import type { Role } from './literals.js';
import type { Pool } from './pool.js';

const LEADS_TO_BOUND =
  /(?:[<>≤≥=≠]|\b(?:over|under|above|below|than|least|most|between|within|exceed\w*|beyond|top|bottom|first|last|past|limit\w*|capp?e?d?|clamp\w*|threshold|cut-?off|minimum|maximum|min|max|up to)\b(?: (?:of|at|to|is|was))?|\bbetween \S+ and|超过|超出|大于|小于|高于|低于|不足|不低于|至少|至多|最近|过去|[前后满近]|阈值|门槛)[\s*`为是:：]*$/i;
const FOLLOWS_BOUND =
  /^[\s*`]*(?:\+|(?:\S+ )?(?:or (?:more|less|fewer|above|below|higher|lower|greater)|and (?:above|below|over|under|up))|threshold|cut-?off|limit|minimum|\S{0,2}(?:及?以[上下内]|门槛|阈值))/i;
const IN_FORMULA_BEFORE = /[×*/÷+^−]\s*\(?$/;
const IN_FORMULA_AFTER = /^\s*[×/÷^]\s*[\w(]|^\s\*\s/;

const PARTS_OF_SQL =
  /^[\s*]*(?:(?:\w+ ){0,2}(?:columns|keys|tables|ctes|joins|steps|queries|subqueries|fields|files|conditions|decimals?)\b|[个张条位]?(?:字段|表|列|步|查询|小数))/i;
const MOST_PARTS = 100;
/** How many characters on each side of a figure are read. */
const REACH = 30;
/** A set of roles is a sum of these. */
const BITS: Readonly<Record<Role, number>> = { bound: 1, operand: 2, value: 4 };
const METHOD = /\b(?:approach|method(?:ology)?|logic|steps|how (?:it|this|i))\b|方法|步骤|思路/i;

/** A count of the query's own parts, or a single digit in an account of how it works, is no claim about the data. */
function describesMethod({ value, unit, sentence, span }: Figure, text: string): boolean {
  const size = Math.abs(value.approx);
  if (unit !== 'plain' || !Number.isInteger(size) || size >= MOST_PARTS) return false;
  if (PARTS_OF_SQL.test(text.slice(span.end, span.end + REACH))) return true;
  const leads = [sentence.lead, sentence.lead?.lead, sentence.lead?.lead?.lead];
  return (
    size < 10 &&
    leads.some(
      (lead) =>
        lead &&
        lead.tokens.length < 12 &&
        METHOD.test(lead.tokens.map(({ text, kind }) => (kind === 'han' ? text : ` ${text}`)).join('')),
    )
  );
}

/** `surely`: its wording makes it a threshold or a constant. `maybe`: it is a small round number that the SQL has too. */
export type Restated = 'surely' | 'maybe' | undefined;

/** The numbers that the trace's SQL and code use as thresholds and constants. An answer may repeat them as such. */
export class Constants {
  readonly #roles = new Map<number, number>();
  #largest = 0;

  constructor(pool: Pool) {
    for (let position = 0; position < pool.steps.length; position++) {
      const { kind, sql } = pool.steps[position] as Step;
      if (kind !== 'query' && kind !== 'code') continue;
      for (const { value, role } of pool.literalsAt(position)) {
        if (role === 'value' && sql !== undefined) continue;
        this.#roles.set(value.approx, this.#rolesOf(value.approx) | BITS[role]);
        this.#largest = Math.max(this.#largest, value.approx);
      }
    }
  }

  restates(figure: Figure, text: string): Restated {
    const { unit, value, range } = figure;
    const size = Math.abs(value.approx);
    let roles = this.#rolesOf(size);
    if (unit === 'percent' || unit === 'points') roles |= this.#rolesOf(Math.abs(value.shift(2).approx));
    // The bucket below 6,000 is written as 5,000–5,999.
    else if (range === 'high') roles |= this.#rolesOf(size + 1);
    if (roles !== 0 && isWordedAsConstant(figure, text, roles)) return 'surely';
    if ((roles & (BITS.bound | BITS.operand)) === 0) return describesMethod(figure, text) ? 'maybe' : undefined;
    const isRound = !isTelling(value) || size === 365;
    return isRound && unit !== 'money' && size <= 10_000 ? 'maybe' : undefined;
  }

  #rolesOf(size: number): number {
    return size > this.#largest ? 0 : (this.#roles.get(size) ?? 0);
  }
}

function isWordedAsConstant({ span, hedge, range, value }: Figure, text: string, roles: number): boolean {
  const before = text.slice(Math.max(0, span.start - REACH), span.start);
  const after = text.slice(span.end, span.end + REACH);
  // Code gives its thresholds names, so there only the answer's wording tells a threshold from a made-up result.
  if (roles & (BITS.value | BITS.bound) && (hedge === 'over' || hedge === 'under' || FOLLOWS_BOUND.test(after))) return true;
  if (roles & BITS.bound && (range || (LEADS_TO_BOUND.test(before) && !(/=[\s*`]*$/.test(before) && isTelling(value)))))
    return true;
  return (roles & BITS.operand) !== 0 && (IN_FORMULA_BEFORE.test(before.replace(/\*\*$/, '')) || IN_FORMULA_AFTER.test(after));
}

import type { Figure } from '../../text/reading.js';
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
const METHOD = /\b(?:approach|method(?:ology)?|logic|steps|how (?:it|this|i))\b|方法|步骤|思路/i;

/** A count of the query's own parts, or a single digit in an account of how it works, is no claim about the data. */
function describesMethod({ value, unit, sentence }: Figure, after: string): boolean {
  const size = Math.abs(value.approx);
  if (unit !== 'plain' || !Number.isInteger(size) || size >= MOST_PARTS) return false;
  if (PARTS_OF_SQL.test(after)) return true;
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

/** The numbers that the trace's SQL and code use as thresholds and constants. An answer may repeat them as such. */
export class Constants {
  readonly #pool: Pool;
  #roles: Map<number, Role[]> | undefined;

  constructor(pool: Pool) {
    this.#pool = pool;
  }

  /** `surely`: its wording makes it a threshold or a constant. `maybe`: it is a small round number that the SQL has too. */
  restates(figure: Figure, text: string): 'surely' | 'maybe' | undefined {
    const size = Math.abs(figure.value.approx);
    const roles = this.#rolesOf(figure, size);
    if (roles.length === 0 && size >= MOST_PARTS) return undefined;
    const { start, end } = figure.span;
    const before = text.slice(Math.max(0, start - 30), start);
    const after = text.slice(end, end + 30);
    // Code gives its thresholds names, so there only the answer's wording tells a threshold from a made-up result.
    if (roles.includes('value') && (figure.hedge === 'over' || figure.hedge === 'under' || FOLLOWS_BOUND.test(after)))
      return 'surely';
    if (!roles.includes('bound') && !roles.includes('operand')) return describesMethod(figure, after) ? 'maybe' : undefined;
    if (roles.includes('bound') && figure.range) return 'surely';
    if (roles.includes('bound') && (figure.hedge === 'over' || figure.hedge === 'under' || FOLLOWS_BOUND.test(after)))
      return 'surely';
    if (roles.includes('bound') && LEADS_TO_BOUND.test(before) && !(/=[\s*`]*$/.test(before) && isTelling(figure.value)))
      return 'surely';
    const bare = before.replace(/\*\*$/, '');
    if (roles.includes('operand') && (IN_FORMULA_BEFORE.test(bare) || IN_FORMULA_AFTER.test(after))) return 'surely';
    const isRound = !isTelling(figure.value) || size === 365;
    return isRound && figure.unit !== 'money' && size <= 10_000 ? 'maybe' : undefined;
  }

  #rolesOf({ unit, value, range }: Figure, size: number): readonly Role[] {
    this.#roles ??= rolesIn(this.#pool);
    const roles = this.#roles.get(size) ?? [];
    if (unit === 'percent' || unit === 'points') return roles.concat(this.#roles.get(value.abs().shift(2).approx) ?? []);
    // The bucket below 6,000 is written as 5,000–5,999.
    return range === 'high' ? roles.concat(this.#roles.get(size + 1) ?? []) : roles;
  }
}

function rolesIn(pool: Pool): Map<number, Role[]> {
  const roles = new Map<number, Role[]>();
  pool.steps.forEach(({ kind, sql }, position) => {
    if (kind !== 'query' && kind !== 'code') return;
    for (const { value, role } of pool.literalsAt(position)) {
      const known = roles.get(value.approx) ?? [];
      if ((role !== 'value' || sql === undefined) && !known.includes(role)) roles.set(value.approx, [...known, role]);
    }
  });
  return roles;
}

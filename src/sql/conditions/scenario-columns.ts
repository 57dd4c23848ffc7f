import { argsOf, type Column, type Expr } from '../expr.js';
import { sameTable } from '../names.js';
import { childrenOf } from '../walk.js';
import type { Bindings } from './evaluator.js';
import { summarises } from './measures.js';
import { choicesIn, columnsOf } from './mentions.js';
import type { Question } from './scenarios.js';
import type { Source } from './sources.js';
import { LIKELY, MAYBE, SURE, Unsure } from './values.js';

const CALENDAR =
  /calendar|^(?:dim_?|d_)?(?:fiscal_|accounting_|reporting_)?(?:dates?|days?|time|periods?|weeks?|months?|quarters?)(?:_?(?:dim\w*|spine|table))?$|日历|日期维/;
const CALENDAR_FIELD = /fiscal|year|quarter|month|week|period/;
/** A script's variable reads like a column of the table. */
const BOUND_NAME = /(?:^|_)(?:start|end|begin|from|to|since|until|cutoff)(?:_|$)|^.$/;

export const OWN_COLUMN = new Unsure('another column', SURE, SURE);
const JOINED_COLUMN = new Unsure("another column's values", SURE, LIKELY);
const LOOKED_UP = new Unsure('values that are looked up in another table', LIKELY, LIKELY);
const CALENDAR_COLUMN = new Unsure('a calendar table', MAYBE, MAYBE);

function sameColumn(a: Column, b: Column): boolean {
  return a.name === b.name && a.scans.some((scan) => b.scans.includes(scan));
}

type Sides = readonly [own: Expr, other: Expr];

/** Follows the equi-joins from the columns in question, and says what is known of every other column. */
export class ScenarioColumns implements Bindings {
  readonly #equal: [Column, Expr][] = [];
  #partner: Column | undefined;

  constructor(
    private readonly question: Question,
    private readonly source: Source,
    readonly choose: Bindings['choose'],
  ) {}

  /** Takes in the equalities that say what another table's column stands for, and gives the other conditions. */
  followJoins(conditions: readonly Expr[]): readonly Expr[] {
    const left = conditions.filter((condition) => {
      const sides = this.#sidesOf(condition);
      if (sides?.[1].kind !== 'column' || !this.#isElsewhere(sides[1])) return true;
      this.#equal.push([sides[1], sides[0]]);
      return false;
    });
    return left.length < conditions.length ? this.followJoins(left) : conditions;
  }

  /** The equalities that pair the column in question with one other read of it. */
  pair(conditions: readonly Expr[]): Sides[] {
    const pairing: Sides[] = [];
    for (const condition of conditions) {
      const sides = this.#sidesOf(condition);
      if (!sides || summarises(sides[1])) continue;
      const columns = this.#within(sides[1]);
      const first =
        this.#partner ?? columns.find((column) => this.#isElsewhere(column) && column.name === this.question.subjects[0]?.name);
      if (!first || columns.length === 0 || !columns.every((column) => sameColumn(column, first))) continue;
      this.#partner = first;
      pairing.push(sides);
    }
    return pairing;
  }

  column(other: Column): number | Expr | Unsure {
    const slot = this.#slotOf(other);
    if (slot >= 0) return slot;
    if (this.#partner && sameColumn(this.#partner, other)) return 1;
    const same = this.#equal.find(([known]) => sameColumn(known, other));
    if (same) return same[1];
    const { facts, time } = this.question;
    const { scan: ownScan, holders } = this.source;
    const tables = other.scans.map((scan) => facts.scans[scan]?.table ?? []);
    if (time && tables.some(isCalendar) && (tables.every(isCalendar) || CALENDAR_FIELD.test(other.name))) return CALENDAR_COLUMN;
    if (other.scans.some((scan) => holders.includes(scan))) return BOUND_NAME.test(other.name) ? JOINED_COLUMN : OWN_COLUMN;
    const ownTable = facts.scans[ownScan]?.table ?? [];
    const linked = this.#equal.some(([known]) => known.scans.some((scan) => other.scans.includes(scan)));
    return linked && !tables.some((table) => sameTable(table, ownTable)) ? LOOKED_UP : JOINED_COLUMN;
  }

  #sidesOf(condition: Expr): Sides | undefined {
    const [left, right] = (columnsOf(condition).length > 1 && argsOf(condition, '=')) || [];
    if (!left || !right) return undefined;
    return this.#follows(left) ? [left, this.#resolve(right)] : this.#follows(right) ? [right, this.#resolve(left)] : undefined;
  }

  #resolve(expr: Expr): Expr {
    const chosen = expr.kind === 'one-of' ? this.choose?.(expr) : undefined;
    return chosen && 'kind' in chosen ? this.#resolve(chosen) : expr;
  }

  /** An expression's columns, in the branches that are chosen. */
  #within(expr: Expr): readonly Column[] {
    if (choicesIn(expr).length === 0) return columnsOf(expr);
    const resolved = this.#resolve(expr);
    return resolved === expr ? childrenOf(expr).flatMap((child) => this.#within(child)) : this.#within(resolved);
  }

  #slotOf({ name, scans }: Column): number {
    return this.question.subjects.findIndex(
      (subject, slot) => subject.name === name && scans.includes(this.source.holders[slot] ?? -1),
    );
  }

  #isBound(column: Column): boolean {
    return this.#slotOf(column) >= 0 || this.#equal.some(([known]) => sameColumn(known, column));
  }

  #follows(expr: Expr): boolean {
    const columns = summarises(expr) ? [] : this.#within(expr);
    return columns.length > 0 && columns.every((column) => this.#isBound(column));
  }

  #isElsewhere(column: Column): boolean {
    return !this.#isBound(column) && !column.scans.every((scan) => this.source.holders.includes(scan));
  }
}

function isCalendar(table: readonly string[]): boolean {
  return CALENDAR.test(table.at(-1) ?? '');
}

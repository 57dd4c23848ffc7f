import { argsOf, type Column, type Expr } from '../expr.js';
import type { TableName } from '../facts.js';
import { sameTable } from '../names.js';
import { childrenOf, memoized } from '../walk.js';
import type { Bindings } from './evaluator.js';
import { choicesIn, columnsOf } from './mentions.js';
import type { Question } from './scenarios.js';
import type { Source } from './sources.js';
import { summarises } from './value-parts.js';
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

const readsAsBound: (column: Expr) => boolean = memoized((column) => column.kind === 'column' && BOUND_NAME.test(column.name));

/** It holds one column's expression equal to another's. */
export function mayJoin(condition: Expr): boolean {
  return argsOf(condition, '=') !== undefined && columnsOf(condition).length > 1;
}

type Sides = readonly [own: Expr, other: Expr];

/** Follows the equi-joins from the columns in question, and says what is known of every other column. */
export class ScenarioColumns implements Bindings {
  readonly #equal: [Column, Expr][] = [];
  #partner: Column | undefined;
  /** Times are in question, and the query reads a calendar table. */
  readonly #hasCalendar: boolean;

  constructor(
    private readonly question: Question,
    private readonly source: Source,
    readonly choose: Bindings['choose'],
  ) {
    this.#hasCalendar = question.time !== undefined && question.facts.scans.some(({ table }) => isCalendar(table));
  }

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
    for (const [known, same] of this.#equal) if (sameColumn(known, other)) return same;
    if (this.#hasCalendar && this.#isOfCalendar(other)) return CALENDAR_COLUMN;
    for (const scan of other.scans)
      if (this.source.holders.includes(scan)) return readsAsBound(other) ? JOINED_COLUMN : OWN_COLUMN;
    return this.#isLookedUp(other) ? LOOKED_UP : JOINED_COLUMN;
  }

  #tableOf(scan: number): TableName {
    return this.question.facts.scans[scan]?.table ?? [];
  }

  #isOfCalendar({ name, scans }: Column): boolean {
    const calendars = scans.filter((scan) => isCalendar(this.#tableOf(scan)));
    return calendars.length > 0 && (calendars.length === scans.length || CALENDAR_FIELD.test(name));
  }

  /** It is of another table, which is joined on a column in question. */
  #isLookedUp({ scans }: Column): boolean {
    const linked = this.#equal.some(([known]) => known.scans.some((scan) => scans.includes(scan)));
    return linked && !scans.some((scan) => sameTable(this.#tableOf(scan), this.#tableOf(this.source.scan)));
  }

  #sidesOf(condition: Expr): Sides | undefined {
    const [left, right] = (mayJoin(condition) && argsOf(condition, '=')) || [];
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
    const { subjects } = this.question;
    for (let slot = 0; slot < subjects.length; slot++)
      if (subjects[slot]?.name === name && scans.includes(this.source.holders[slot] ?? -1)) return slot;
    return -1;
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

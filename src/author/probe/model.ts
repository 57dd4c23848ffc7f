import { cellText } from '../../core/table.js';
import { withSemiJoins } from '../../sql/conditions/subquery-joins.js';
import { argsOf, type Column, type Expr } from '../../sql/expr.js';
import type { QueryFacts } from '../../sql/facts.js';
import type { Copy } from './copy.js';

/** A query's facts, with the copy behind each of its scans. */
export interface Reader {
  readonly facts: QueryFacts;
  readonly tables: readonly Copy[];
}

/** A column of a copy. */
export interface Field {
  readonly table: Copy;
  readonly at: number;
}

/** Rows of `child` point to a row of `parent`. */
export interface Link {
  readonly parent: Field;
  readonly child: Field;
}

/** Tables whose rows are parts of another table's, and of which a parent may have several. */
const PART_TABLE = /line|item|detail|payment|refund|shipment|tag|event|entr(?:y|ies)|allocation|明细|支付|退款/;
const KEY_NAME = /(?:^|_)(?:id|key|no|num|number|code|sk|seq|line)$|编号|单号|号$/;
const RATE_NAME = /price|rate|pct|percent|ratio|unit|year|quarter|month|week|day|date|status|type|^is_|flag|单价|率/;

export function fieldOf({ tables }: Reader, column: Column): Field | undefined {
  const table = column.scans.map((scan) => tables[scan]).find((copy) => copy?.columns.includes(column.name));
  return table && { table, at: table.columns.indexOf(column.name) };
}

export function nameOf({ table, at }: Field): string {
  return table.columns[at] ?? '';
}

export function sameField(a: Field, b: Field): boolean {
  return a.table === b.table && a.at === b.at;
}

export function holdsParts(table: Copy): boolean {
  return PART_TABLE.test(table.name.at(-1) ?? '');
}

export function conditionsOf({ facts }: Reader): Expr[] {
  return [...new Set((facts.outputs[0]?.inputs ?? facts.reads).flatMap(({ conditions }) => withSemiJoins(conditions, [])))];
}

/** How some tables hang together, from their constraints, their names, their rows and the joins that queries make. */
export class Model {
  readonly links: Link[] = [];
  readonly #distinct = new Map<Copy, boolean[]>();

  constructor(readers: readonly Reader[]) {
    for (const reader of readers) {
      for (const condition of conditionsOf(reader)) {
        const [a, b] = (argsOf(condition, '=') ?? []).map((side) => (side.kind === 'column' ? fieldOf(reader, side) : undefined));
        if (!a || !b || a.table === b.table) continue;
        const [parent, child] = this.#claim(a) >= this.#claim(b) ? [a, b] : [b, a];
        const known = this.links.some((link) => sameField(link.parent, parent) && sameField(link.child, child));
        if (!known && this.isDistinct(parent)) this.links.push({ parent, child });
      }
    }
  }

  /** No two of its rows share a value, which may be luck. */
  isDistinct({ table, at }: Field): boolean {
    const known = this.#distinct.get(table) ?? [];
    this.#distinct.set(table, known);
    known[at] ??= new Set(table.rows.map((row) => cellText(row[at]))).size === table.rows.length;
    return known[at];
  }

  /** How strongly a column looks like its own table's key. */
  #claim(field: Field): number {
    if (!this.isDistinct(field)) return 0;
    if (isDeclaredUnique(field)) return 5;
    if (isNamedForTable(field)) return 4;
    return 1 + Number(!holdsParts(field.table)) + Number(field.at === 0);
  }

  parentOf(field: Field): Field | undefined {
    return this.links.find(({ child }) => sameField(child, field))?.parent;
  }

  childrenOf(table: Copy): Link[] {
    return this.links.filter(({ parent }) => parent.table === table);
  }

  /** The columns in which a new row needs a new value. */
  keysOf(table: Copy): Field[] {
    return table.columns.flatMap((name, at) => {
      const field = { table, at };
      if (this.links.some(({ parent }) => sameField(parent, field))) return field;
      if (this.parentOf(field)) return [];
      const numbersLines =
        /^(?:line|seq|position|(?:line|seq|item)_?(?:no|num|number))$/.test(name) ||
        table.unique.some((key) => key.length > 1 && key.at(-1) === name && KEY_NAME.test(name));
      const isFirstKey = at === 0 && KEY_NAME.test(name) && this.isDistinct(field) && !holdsParts(table);
      return isDeclaredUnique(field) || (isNamedForTable(field) && this.isDistinct(field)) || isFirstKey || numbersLines
        ? field
        : [];
    });
  }

  /** A parent may have several rows in the child's table. */
  isMany({ child }: Link): boolean {
    if (isDeclaredUnique(child)) return false;
    return !this.isDistinct(child) || holdsParts(child.table) || this.keysOf(child.table).some((key) => !sameField(key, child));
  }

  /** The columns that hold amounts which add up. */
  amountsOf(table: Copy): Field[] {
    return table.columns.flatMap((name, at) => {
      const numeric = /^(?:\w*int|decimal|double)/.test(table.types[at] ?? '') && table.types[at] !== 'interval';
      return numeric && !KEY_NAME.test(name) && !RATE_NAME.test(name) && !this.parentOf({ table, at }) ? { table, at } : [];
    });
  }
}

function isDeclaredUnique(field: Field): boolean {
  return field.table.unique.some((key) => key.length === 1 && key[0] === nameOf(field));
}

/** `id`, or `order_id` in `orders`. */
function isNamedForTable(field: Field): boolean {
  const stem = nameOf(field).replace(/_?(?:id|key|no|number|code|sk|编号|号)$/, '');
  const table = (field.table.name.at(-1) ?? '').replace(/ies$/, 'y');
  return (
    stem !== nameOf(field) &&
    (stem === '' || [stem, `${stem}s`, `${stem}es`].some((word) => table === word || table.endsWith(`_${word}`)))
  );
}

export function shortName({ name }: Copy): string {
  return name.at(-1) ?? '';
}

import { Decimal } from '../../core/decimal.js';
import { DAY_MS } from '../../core/period.js';
import { type Cell, cellNumber, cellText } from '../../core/table.js';
import { formatWall, startOf } from '../../sql/conditions/calendar.js';
import { cellValue, type Time, toTime } from '../../sql/conditions/values.js';
import type { Copy, Row } from './copy.js';
import { type Field, type Link, type Model, nameOf, sameField } from './model.js';
import type { Added } from './scratch.js';

/** How a new row differs from the one that it is modelled on. Its children are copied with it, and differ alike. */
export interface Edit {
  readonly set?: readonly (readonly [Field, Cell])[];
  /** Multiplies every amount, so that an order's total still equals the sum of its lines. */
  readonly scale?: number;
  /** Moves every date and time by as much as it takes to bring this column to this wall time. */
  readonly move?: readonly [Field, number];
  /** The children that are left out. */
  readonly without?: readonly Link[];
}

const MOST_DEPTH = 3;

export function timeIn(cell: Cell | undefined): Time | undefined {
  const value = cellValue(cell ?? null);
  return value === null || (typeof value === 'number' && value >= 1e8) ? undefined : toTime(value);
}

/** Makes new rows that keep to what is known of the tables: keys stay unique, and children follow their parent. */
export class Cloner {
  #made = 0;
  readonly #greatest = new Map<string, Decimal>();
  readonly #children = new Map<Link, Map<string, Row[]>>();

  constructor(private readonly model: Model) {}

  /** A value that the column does not hold yet. */
  fresh({ table, at }: Field, like: Cell): Cell {
    this.#made += 1;
    if (table.types[at] === 'varchar' && !/^\d+$/.test(cellText(like))) return `${like ?? 'new'}-${this.#made}`;
    const key = `${table.name} ${at}`;
    const greatest =
      this.#greatest.get(key) ??
      table.rows.reduce(
        (most, row) => ((cellNumber(row[at])?.cmp(most) ?? 0) > 0 ? (cellNumber(row[at]) ?? most) : most),
        Decimal.ZERO,
      );
    this.#greatest.set(key, greatest.plus(Decimal.ONE));
    return greatest.plus(Decimal.ONE);
  }

  childRows(link: Link, parent: Row): readonly Row[] {
    let index = this.#children.get(link);
    if (!index) {
      const rows = new Map<string, Row[]>();
      for (const row of link.child.table.rows) {
        const key = cellText(row[link.child.at]);
        if (!rows.get(key)?.push(row)) rows.set(key, [row]);
      }
      index = rows;
      this.#children.set(link, rows);
    }
    return index.get(cellText(parent[link.parent.at])) ?? [];
  }

  /** A new row, followed by its children. */
  clone(table: Copy, row: Row, edit: Edit = {}): Added[] {
    const from = edit.move && timeIn(row[edit.move[0].at]);
    const by =
      from && edit.move
        ? { ms: edit.move[1] - from.wall, days: startOf('day', edit.move[1]) - startOf('day', from.wall) }
        : undefined;

    const copy = (own: Copy, original: Row, set: NonNullable<Edit['set']>, depth: number): Added[] => {
      const cells = original.map((cell, at) => (by ? movedCell({ table: own, at }, cell, by) : cell));
      for (const { at } of edit.scale === undefined ? [] : this.model.amountsOf(own))
        cells[at] = cellNumber(cells[at])?.times(Decimal.of(edit.scale ?? 1)) ?? null;
      for (const key of this.model.keysOf(own))
        if (!timeIn(original[key.at]) || !isDated(key)) cells[key.at] = this.fresh(key, original[key.at] ?? null);
      for (const [field, value] of set) if (field.table === own) cells[field.at] = value;
      const links = depth < MOST_DEPTH ? this.model.childrenOf(own).filter((link) => !edit.without?.includes(link)) : [];
      const children = links.flatMap((link) => {
        // A child may repeat a column of its parent, such as the store.
        const repeated = set.flatMap(([field, value]): [Field, Cell][] => {
          const twin = { table: link.child.table, at: link.child.table.columns.indexOf(nameOf(field)) };
          const isTwin =
            twin.at >= 0 &&
            !sameField(twin, link.child) &&
            this.childRows(link, original).every((child) => cellText(child[twin.at]) === cellText(original[field.at]));
          return isTwin ? [[twin, value]] : [];
        });
        return this.childRows(link, original).flatMap((child) =>
          copy(link.child.table, child, [...repeated, [link.child, cells[link.parent.at] ?? null]], depth + 1),
        );
      });
      return [{ table: own, row: cells }, ...children];
    };
    return copy(table, row, edit.set ?? [], 0);
  }
}

function isDated(field: Field): boolean {
  return /date|time/.test(field.table.types[field.at] ?? '') || /date|day|time|^d[ts]$|_(?:at|on)$|日期|时间/.test(nameOf(field));
}

function movedCell(field: Field, cell: Cell, by: { ms: number; days: number }): Cell {
  const time = isDated(field) ? timeIn(cell) : undefined;
  if (!time) return cell;
  const text = formatWall(time.isDate ? time.wall + by.days : time.wall + (by.ms % DAY_MS === 0 ? by.days : by.ms));
  if (!time.isDate) return text;
  return /^\d{8}$/.test(cellText(cell)) ? text.slice(0, 10).replaceAll('-', '') : text.slice(0, 10);
}

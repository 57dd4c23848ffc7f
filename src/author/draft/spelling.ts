import type { Column, Expr } from '../../sql/expr.js';
import type { QueryFacts } from '../../sql/facts.js';
import { formatName } from '../../sql/names.js';
import { printExpr, printName } from '../../sql/print.js';
import { columnsIn } from '../../sql/walk.js';

const MAX_NODES = 3000;

/** Writes a query's expressions as a contract does: over physical columns, qualified only where several tables are read. */
export class Speller {
  readonly #facts: QueryFacts;
  readonly #dialect: string;
  readonly #qualifies: boolean;

  constructor(facts: QueryFacts, dialect: string) {
    this.#facts = facts;
    this.#dialect = dialect;
    this.#qualifies = new Set(facts.scans.map(({ table }) => formatName(table))).size > 1;
  }

  /** For `window` and `grain`. */
  column(column: Column): string {
    return [this.#tableOf(column), column.name].filter(Boolean).join('.');
  }

  sql(expr: Expr, qualified = true): string {
    const tableOf = (column: Column): string | undefined => {
      const table = qualified ? this.#tableOf(column) : undefined;
      return table && printName(table, this.#dialect);
    };
    return printExpr(expr, { dialect: this.#dialect, tableOf, maxNodes: MAX_NODES });
  }

  /** Qualified only if two of its columns have one name, which would otherwise read as the same column. */
  formula(expr: Expr): string {
    const columns = columnsIn(expr);
    const spellings = new Set(columns.map((column) => this.column(column)));
    return this.sql(expr, spellings.size > new Set(columns.map(({ name }) => name)).size);
  }

  #tableOf({ scans, name }: Column): string | undefined {
    const [table, another] = new Set(scans.map((scan) => this.#facts.scans[scan]?.table.at(-1)));
    return this.#qualifies && another === undefined && !name.includes('.') && !table?.match(/[*.]/) ? table : undefined;
  }
}

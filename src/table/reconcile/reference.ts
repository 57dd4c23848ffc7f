import type { ReconcileRules } from '../../core/expected-result.js';
import type { Table } from '../../core/table.js';
import { hashCells } from './alignment.js';
import { type ColumnPair, type ExpectedColumn, expectedColumns } from './plan.js';
import type { Reconciliation } from './reconciliation.js';
import { referenceFault } from './reference-fault.js';
import { placesByKey } from './rows.js';

/** An expected table, with all that can be worked out of it alone, for holding against any number of actual ones. */
export class Reference {
  readonly columns: readonly ExpectedColumn[];
  readonly isKeyed: boolean;
  readonly allRows: readonly number[];
  readonly #hashes: (readonly number[] | undefined)[];
  #places: ReadonlyMap<string, number> | undefined;
  #checked: { readonly fault: Reconciliation | undefined } | undefined;

  /** Throws an InputError when the rules name a column that the table lacks. */
  constructor(
    readonly table: Table,
    readonly rules: ReconcileRules,
    columns: readonly ExpectedColumn[] = expectedColumns(table, rules),
  ) {
    this.columns = columns;
    this.isKeyed = columns.some(({ isKey }) => isKey);
    this.allRows = [...table.rows.keys()];
    this.#hashes = columns.map(() => undefined);
  }

  /** Set when it is a bad reference. */
  get fault(): Reconciliation | undefined {
    this.#checked ??= { fault: referenceFault(this.table, this.rules, this.columns) };
    return this.#checked.fault;
  }

  hashes({ index, comparer }: ExpectedColumn): readonly number[] {
    this.#hashes[index] ??= hashCells(this.table.rows, index, this.rules.blankIsNull, comparer.power);
    return this.#hashes[index];
  }

  /** Each row's place by its key, unless the actual table makes a column of the key compare in another way. */
  places(pairs: readonly ColumnPair[]): ReadonlyMap<string, number> | undefined {
    if (!this.isKeyed || pairs.some(({ isKey, comparer }) => isKey && comparer.options.instants)) return undefined;
    this.#places ??= placesByKey(this.table.rows, pairs);
    return this.#places;
  }
}

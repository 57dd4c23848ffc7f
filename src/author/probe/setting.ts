import type { Contract } from '../../core/contract.js';
import { DAY_MS } from '../../core/period.js';
import type { Settings } from '../../core/settings.js';
import { cellText, type Table } from '../../core/table.js';
import { describeConditions, inBranch } from '../../graders/fingerprint/conditions.js';
import { evaluatorOver, localeOf } from '../../sql/conditions/days.js';
import { type Measure, measuresOf } from '../../sql/conditions/measures.js';
import { columnsOf } from '../../sql/conditions/mentions.js';
import type { Range } from '../../sql/conditions/ranges.js';
import { sourcesOf } from '../../sql/conditions/sources.js';
import type { Locale } from '../../sql/conditions/term.js';
import { summarises } from '../../sql/conditions/value-parts.js';
import { cellValue, NEVER } from '../../sql/conditions/values.js';
import { convertWall } from '../../sql/conditions/zones.js';
import type { Expr } from '../../sql/expr.js';
import { parseColumn } from '../../sql/names.js';
import { Cloner, timeIn } from './cloner.js';
import type { Copy, Row } from './copy.js';
import { type Field, fieldOf, holdsParts, Model, type Reader } from './model.js';

const MOST_COLUMNS = 30;

export function measuresIn({ facts }: Reader): Measure[] {
  const computed = facts.outputs.filter(({ expr }) => summarises(expr));
  return (computed.length > 0 ? computed : facts.outputs).flatMap((output) => measuresOf(output) ?? []);
}

export function measuredFields(reader: Reader): Field[] {
  return measuresIn(reader).flatMap(({ values }) => values.flatMap(columnsOf).flatMap((column) => fieldOf(reader, column) ?? []));
}

/** What is known of one question's tables and of its reference, from which changes are made. */
export class Setting {
  readonly model: Model;
  readonly cloner: Cloner;
  readonly locale: Locale;
  /** The conditions on the rows behind each of the reference's measures. */
  readonly conditions: readonly (readonly Expr[])[];
  /** The date column that the reference bounds, and the stored times that it keeps. */
  readonly window?: { readonly field: Field; readonly ranges: readonly Range[] };
  /** The table whose rows the question is about. */
  readonly root?: Copy;

  constructor(
    readonly reference: Reader,
    readonly agent: readonly Reader[],
    readonly contract: Contract,
    /** The reference's result on the tables as they are. */
    readonly expected: Table,
    { timezone }: Settings,
    dialect: string,
    startedAt?: string,
  ) {
    this.model = new Model([reference, ...agent]);
    this.cloner = new Cloner(this.model);
    this.locale = localeOf(dialect, timezone, startedAt, contract.window?.storedIn);
    this.conditions = measuresIn(reference).flatMap((measure) =>
      sourcesOf(reference.facts, measure, [], []).sources.map(({ scan, conditions }) =>
        [...conditions, ...measure.guards].map((condition) => inBranch(condition, scan, measure.choices)),
      ),
    );
    this.window = this.#findWindow();
    const measured =
      measuredFields(reference)[0]?.table ??
      reference.tables.find((table) => this.model.childrenOf(table).every(({ child }) => holdsParts(child.table)));
    // A line is added with its order, so that the order's own total stays true.
    const header =
      measured && holdsParts(measured)
        ? this.model.links.find(
            ({ child, parent }) =>
              child.table === measured && parent.table.columns.some((_, at) => timeIn(parent.table.rows[0]?.[at])),
          )?.parent.table
        : undefined;
    const dated = this.window?.field.table;
    this.root =
      dated && (dated === measured || !this.model.childrenOf(dated).some(({ parent }) => timeIn(dated.rows[0]?.[parent.at])))
        ? dated
        : (header ?? measured);
  }

  /** The reference's column of this name. */
  fieldNamed(text: string): Field | undefined {
    const { column } = parseColumn(text);
    const used = this.conditions
      .flat()
      .flatMap(columnsOf)
      .find(({ name }) => name === column);
    const table = [...(this.root ? [this.root] : []), ...this.reference.tables].find(({ columns }) => columns.includes(column));
    return (used && fieldOf(this.reference, used)) ?? (table && { table, at: table.columns.indexOf(column) });
  }

  /** The rows of the root that meet the reference's conditions on it. */
  admittedRows(): Row[] {
    const { root } = this;
    if (!root) return [];
    const tests = this.conditions.map((conditions) => {
      const own = conditions.filter((condition) =>
        columnsOf(condition).every((column) => fieldOf(this.reference, column)?.table === root),
      );
      const names = [...new Set(own.flatMap(columnsOf).map(({ name }) => name))].slice(0, MOST_COLUMNS);
      const test = evaluatorOver(names, this.locale).all(own);
      const places = names.map((name) => root.columns.indexOf(name));
      return (row: Row): boolean =>
        test(places.map((at) => (/date|time/.test(root.types[at] ?? '') && timeIn(row[at])) || cellValue(row[at] ?? null))) !==
        NEVER;
    });
    return root.rows.filter((row) => tests.some((test) => test(row)));
  }

  /** Those of them whose group the reference's result names, by their own cells or a dimension's; all, if it names none. */
  listedRows(): Row[] {
    const { root, model, cloner, expected, reference } = this;
    const admitted = this.admittedRows();
    const place = reference.facts.outputs.findIndex(({ expr }) => expr.kind === 'column');
    const label = reference.facts.outputs[place]?.expr;
    const field = label?.kind === 'column' ? fieldOf(reference, label) : undefined;
    if (!field) return admitted;
    const names = new Set(expected.rows.map((row) => cellText(row[place])));
    const named = field.table.rows.filter((row) => names.has(cellText(row[field.at])));
    const link = model.childrenOf(field.table).find(({ child }) => child.table === root);
    const members = new Set(link ? named.flatMap((row) => cloner.childRows(link, row)) : named);
    const listed = admitted.filter((row) => members.has(row));
    return listed.length > 0 ? listed : admitted;
  }

  #findWindow(): Setting['window'] {
    const { window } = this.contract;
    const field = window && this.fieldNamed(window.column);
    if (window && field) {
      const shifts = window.type === 'timestamp' && field.table.types[field.at] !== 'timestamptz';
      const stored = (day: number): number =>
        shifts ? convertWall(day * DAY_MS, this.locale.zone, this.locale.storedIn) : day * DAY_MS;
      return { field, ranges: window.periods.map(({ start, end }) => [stored(start), stored(end)]) };
    }
    for (const { name } of this.conditions.flat().flatMap(columnsOf)) {
      const found = this.fieldNamed(name);
      const time = found && timeIn(found.table.rows.find((row) => row[found.at] !== null)?.[found.at]);
      if (!found || !time) continue;
      const described = this.conditions.flatMap(
        (conditions) => describeConditions(conditions, this.locale, { name, type: time.isDate ? 'date' : 'timestamp' }) ?? [],
      );
      const ranges = described.flatMap(({ condition, description }) => (condition.on === name ? (description?.times ?? []) : []));
      if (ranges.length > 0) return { field: found, ranges: [...new Map(ranges.map((range) => [range.join(), range])).values()] };
    }
    return undefined;
  }
}

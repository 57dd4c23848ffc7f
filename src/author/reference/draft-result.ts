import { Decimal } from '../../core/decimal.js';
import type { JsonObject } from '../../core/json.js';
import { counted } from '../../core/words.js';
import { findColumn } from '../../table/column-names.js';
import type { ReadOptions } from '../../table/read/options.js';
import type { ColumnReading, ReadTable } from '../../table/read/read-table.js';
import { namesIdentifier, namesMoney, namesRatio } from '../../table/reconcile/money.js';
import { tokenOf } from '../../table/reconcile/value.js';
import type { WrittenRules } from '../../table/written-rules.js';

type ColumnRules = NonNullable<WrittenRules['columns']>;

/** A unit in brackets or at the end of a heading: 销售额（万元）, Revenue ($K), Margin %. */
const HEADING_UNIT =
  /(?:^|[(（[/])\s*(?:in |单位[:：])?\p{Sc}?(%|[百千]?万|亿|千|[KM]|thousands|millions)[元件人单个]?\s*(?:[)）\]]|$)|(%)$/u;
const TITLE_UNIT = /单位[:：]\s*(?:人民币)?([百千]?万|亿|千)元|\bin (thousands|millions)\b/i;
const UNIT_WORDS: Readonly<Record<string, string>> = { thousands: 'K', millions: 'M' };
/** More decimal places than these were not rounded for show. */
const MOST_SHOWN_PLACES = 6;

/** The unit of each column that the export shows one for: in its cells, its heading, a row of units or a title. */
function unitsShown({ readings, setAside }: ReadTable): Record<string, string> {
  const inTitle = setAside.map(({ text }) => TITLE_UNIT.exec(text)?.slice(1).find(Boolean)).find(Boolean);
  const unitOf = ({ name, shownUnit, unitNote = '' }: ColumnReading): string | undefined => {
    const inHeading = [name, unitNote].map((text) => HEADING_UNIT.exec(text)?.slice(1).find(Boolean)).find(Boolean);
    // A column that mixes 3.2万 and 9,500 is right as it was read.
    if (shownUnit) return shownUnit === '%' ? shownUnit : undefined;
    const unit = inHeading ?? (namesMoney(name) && !namesRatio(name) && !/[(（]/.test(name) ? inTitle : undefined);
    return unit && (UNIT_WORDS[unit.toLowerCase()] ?? unit);
  };
  const units = readings.filter(({ type }) => type === 'number').map((reading) => [reading.name, unitOf(reading)]);
  return Object.fromEntries(units.filter(([, unit]) => unit));
}

/** The stated rules for columns, with the units that the export shows where they state none. */
export function withShownUnits(stated: ColumnRules = {}, table: ReadTable): ColumnRules {
  const columns = { ...stated };
  for (const [shown, unit] of Object.entries(unitsShown(table))) {
    const name = Object.keys(stated)[findColumn(Object.keys(stated), shown)] ?? shown;
    columns[name] = { ...columns[name], unit: columns[name]?.unit ?? unit };
  }
  return columns;
}

export interface DraftedRules {
  readonly rules: WrittenRules;
  /** What was guessed, for a person to confirm. */
  readonly openQuestions: readonly string[];
}

/** Completes the stated rules from the export: a key, and a scale for the figures that a report shows rounded. */
export function draftRules(table: ReadTable, stated: WrittenRules): DraftedRules {
  const openQuestions: string[] = [];
  const key = stated.key ?? findKey(table);
  if (!key && table.rows.length > 1)
    openQuestions.push('No columns tell the rows apart, so they pair as a multiset. Is there a key?');
  const columns = { ...stated.columns };
  for (const [at, { name: shown, type }] of table.readings.entries()) {
    const name = Object.keys(columns)[findColumn(Object.keys(columns), shown)] ?? shown;
    const rule = columns[name];
    if (
      type !== 'number' ||
      '*' in columns ||
      rule?.scale !== undefined ||
      rule?.tolerance !== undefined ||
      !(rule?.unit || namesRatio(name))
    )
      continue;
    const scale = table.rows.reduce((most, { [at]: cell }) => Math.max(most, cell instanceof Decimal ? cell.places : 0), 0);
    if (scale > MOST_SHOWN_PLACES || (scale === 0 && !rule?.unit)) continue;
    columns[name] = { ...rule, scale };
    openQuestions.push(`Is ${name} ${rule?.unit ? `in ${rule.unit} and ` : ''}rounded to ${counted(scale, 'decimal place')}?`);
  }
  return { rules: { ...stated, key, columns }, openQuestions };
}

/** The first label columns that together tell the rows apart. */
function findKey({ readings, rows }: ReadTable): string[] | undefined {
  const labels = [...readings.entries()].filter(
    ([, { name, type }]) => name && (type !== 'number' || namesIdentifier(name)) && !RANK.test(name),
  );
  const distinct = (columns: typeof labels): number =>
    new Set(rows.map((row) => JSON.stringify(columns.map(([at]) => tokenOf(row[at]))))).size;
  const key: typeof labels = [];
  for (const label of labels) {
    if (key.length === 0 || distinct([...key, label]) > distinct(key)) key.push(label);
    if (distinct(key) === rows.length) return key.map(([, { name }]) => name);
  }
  return undefined;
}

/** A row's number or rank says nothing of what it is about. */
const RANK = /^(?:#|no\.?|rank|row|序号|排名|名次)$/i;

/** Rules and reading options as a contract's `result` spells them. */
export function writtenResult(rules: WrittenRules, { totalRow, ...reading }: ReadOptions): JsonObject {
  const number = <T>(value: T): T | Decimal => Decimal.parse(String(value)) ?? value;
  const columns = Object.entries(rules.columns ?? {}).map(([name, rule]) => [
    name,
    { ...rule, tolerance: number(rule.tolerance) },
  ]);
  const totals = Object.entries(rules.totals ?? {}).map(([name, total]) => [name, number(total)]);
  return {
    ...(reading as JsonObject),
    total_row: totalRow,
    key: rules.key,
    order: rules.order && { ...rules.order },
    columns: Object.fromEntries(columns),
    total_rows: rules.totalRows,
    totals: Object.fromEntries(totals),
  };
}

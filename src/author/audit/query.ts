import type { Contract } from '../../core/contract.js';
import { knownOr } from '../../core/known.js';
import { DAY_MS } from '../../core/period.js';
import type { Table } from '../../core/table.js';
import { RowKeys } from '../../evidence/row-keys.js';
import { lowerExpression } from '../../sql/expression.js';
import { matchesTable, parseColumn, parseName } from '../../sql/names.js';
import { printName } from '../../sql/print.js';
import { tokenize } from '../../sql/tokens.js';
import { columnsIn } from '../../sql/walk.js';
import { tokenOf } from '../../table/reconcile/value.js';
import { lexiconOf } from '../../text/lexicon.js';
import { resolvePeriod } from '../../text/periods.js';
import { scanPeriods } from '../../text/scan.js';
import { bucketOf, conditionsOf, inPeriod } from './conditions.js';
import type { Specimen, SqlChanges, Subject } from './specimen.js';

const BUCKETS = ['day', 'week', 'month', 'quarter', 'year'];

/** A query that does all that the contract asks, and returns the specimen's columns and then `extras`. */
export interface MadeQuery {
  readonly sql: string;
  readonly extras: readonly string[];
}

export function queryFor(subject: Subject, specimen: Specimen, names: readonly string[]): MadeQuery {
  const { contract, settings } = subject;
  const changes = specimen.sql ?? {};
  const { labels, groups, ungrouped, byPeriod } = keysOf(subject, specimen);
  const steps = (contract.decomposition ?? []).filter((_, at) => at !== changes.droppedStep);
  const extras = [
    ...ungrouped,
    ...steps.map(({ sql }) => sql[0] ?? ''),
    ...(changes.extraColumn ? [changes.extraColumn] : []),
  ].map((sql, at) => ({ sql, name: sql === changes.extraColumn ? parseColumn(sql).column : `part_${at + 1}` }));
  const items = specimen.columns.map(({ name, role }, at) => {
    const sql = labels.get(at) ?? (role === 'measure' ? measureOf(subject, name, at, byPeriod, changes) : `max(label_${at + 1})`);
    return { sql, name: names[at] ?? name };
  });
  const ordered = specimen.layout === 'reversed-columns' ? items.toReversed() : items;
  const selected = (sql: string): string => (changes.wrongGrain && groups.includes(sql) ? `max(${sql})` : sql);
  const select = [...ordered, ...extras].map(({ sql, name }) => `${selected(sql)} as ${printName(name, settings.dialect)}`);
  const grouped = [...(changes.wrongGrain ? ['something_else'] : groups), ...(changes.extraColumn ? [changes.extraColumn] : [])];
  const body = [
    `select ${select.join(', ')}`,
    fromAndWhere(subject, changes),
    ...(grouped.length > 0 ? [`group by ${grouped.join(', ')}`] : []),
  ].join('\n');
  return { sql: restyled(body, changes, settings.dialect), extras: extras.map(({ name }) => name) };
}

export function fromAndWhere(subject: Subject, changes: SqlChanges): string {
  const [first = '', ...others] = tablesOf(subject, changes);
  const last = (table: string): string => table.split(/\.| as /).at(-1) ?? '';
  const joins = others.map((table, at) => `\njoin ${table} on ${last(table)}.link_${at + 1} = ${last(first)}.link_${at + 1}`);
  const conditions = conditionsOf(subject, changes);
  return `from ${first}${joins.join('')}${conditions.length > 0 ? `\nwhere ${conditions.join('\n  and ')}` : ''}`;
}

/** A table that a name or a pattern of the contract stands for. */
export function tableFor(pattern: string, dialect: string): string {
  return parseName(pattern.replaceAll('*', 'sample'))
    .map((part) => printName(part, dialect))
    .join('.');
}

function tablesOf({ contract, settings: { dialect } }: Subject, { wrongTable, extraTable }: SqlChanges): string[] {
  const required = contract.sources?.required.map(([name = '']) => name) ?? [];
  const qualifiers = qualifiersOf(contract, dialect).filter(
    (table) => !required.some((name) => matchesTable(name, parseName(table))),
  );
  const names = [...required, ...new Set(qualifiers)];
  const tables = (names.length > 0 ? names : ['facts']).map((name) => tableFor(name, dialect));
  const wrong = tables[wrongTable ?? -1];
  // The alias keeps the contract's qualified columns readable.
  const swapped = wrong ? tables.with(wrongTable ?? 0, `look_alike as ${wrong.slice(wrong.lastIndexOf('.') + 1)}`) : tables;
  return [...swapped, ...(extraTable ? [tableFor(extraTable, dialect)] : [])];
}

function qualifiersOf({ window, access, grain = [], filters = [], decomposition = [] }: Contract, dialect: string): string[] {
  const expressions = [...filters, ...decomposition.map(({ sql }) => sql[0] ?? '')];
  const inExpressions = expressions.flatMap((text) => {
    const expr = knownOr(lowerExpression(text, dialect), undefined);
    return expr ? columnsIn(expr).map(({ table }) => table) : [];
  });
  const columns = [window?.column, access?.column, ...grain].flatMap((column) => (column ? [parseColumn(column).table] : []));
  return [...columns, ...inExpressions].flatMap((table) => (table ? [table.join('.')] : []));
}

interface Keys {
  /** The expression of each column that is a grouping key. */
  readonly labels: ReadonlyMap<number, string>;
  readonly groups: readonly string[];
  /** Keys of the grain that no column shows. */
  readonly ungrouped: readonly string[];
  /** The grouping keeps the window's periods apart. */
  readonly byPeriod: boolean;
}

/** Gives each key of the grain to a column that can show it: time buckets to columns of periods, and the rest in order. */
function keysOf(subject: Subject, { columns, rows }: Specimen): Keys {
  const { grain, access, window } = subject.contract;
  const candidates = [...columns.keys()].filter(
    (at) => columns[at]?.role === 'key' || (columns[at]?.role === 'text' && rows.length > 1),
  );
  const units = new Map(
    candidates.map((at) => [
      at,
      unitOf({ columns: [columns[at]?.name ?? ''], rows: rows.map((row) => [row[at] ?? null]), truncated: false }),
    ]),
  );
  const allowed = new Set(access?.allowed.map((cell) => tokenOf(cell)));
  const labels = new Map<number, string>();
  const ungrouped: string[] = [];
  const groups = (grain ?? []).map((key) => {
    const isBucket = BUCKETS.includes(key.toLowerCase());
    const sql = isBucket ? bucketOf(key.toLowerCase(), subject) : key;
    const isTime = isBucket || key === window?.column;
    const free = candidates.filter((at) => !labels.has(at) && (units.get(at) !== undefined) === isTime);
    const column = free.find((at) => columns[at]?.name.toLowerCase() === parseColumn(key).column) ?? free[0];
    // A store's name would read as an id that is not allowed.
    const mistakable = access?.column !== undefined && parseColumn(access.column).column === parseColumn(key).column;
    if (column !== undefined && !(mistakable && rows.some((row) => !allowed.has(tokenOf(row[column]))))) labels.set(column, sql);
    else if (!mistakable && !isTime) ungrouped.push(sql);
    return sql;
  });
  for (const at of candidates.filter((candidate) => !labels.has(candidate))) {
    const unit = window && units.get(at);
    if (unit ? grain && window.periods.length < 2 : grain) continue;
    labels.set(at, unit ? bucketOf(unit, subject) : `label_${at + 1}`);
    groups.push(labels.get(at) as string);
  }
  return { labels, groups, ungrouped, byPeriod: [...labels.keys()].some((at) => units.get(at) !== undefined) };
}

/** The length of the periods that a column holds, if it holds periods. */
function unitOf(table: Table): string | undefined {
  const [when] = new RowKeys({ ...table, rows: table.rows.slice(0, 40) }, lexiconOf(), [...table.columns.keys()]).periods;
  if (!when) return undefined;
  const span = when.days ? when.days[1] - when.days[0] : Number.POSITIVE_INFINITY;
  return span === 0 ? 'day' : span < 100 ? 'month' : span < 300 ? 'quarter' : 'year';
}

/** With several periods and no key for them, a column is of the period that its name names, or else compares them all. */
function measureOf(subject: Subject, name: string, at: number, byPeriod: boolean, changes: SqlChanges): string {
  const { window } = subject.contract;
  if (!window || window.periods.length < 2 || byPeriod) return `sum(measure_${at + 1})`;
  const [named] = scanPeriods(name.replaceAll('_', ' '), subject.settings.words);
  const own = window.periods.filter(({ start, end }) => {
    const days = named && resolvePeriod(named, new Date(start * DAY_MS).getUTCFullYear());
    return days && days.start <= start && days.end >= end;
  });
  const sums = (own.length === 1 ? own : window.periods).map(
    (period) => `sum(case when ${inPeriod(subject, window, period, changes)} then measure_${at + 1} end)`,
  );
  return sums.join(' - ');
}

function restyled(sql: string, { style }: SqlChanges, dialect: string): string {
  if (style === 'cte') return `-- Worked out in two steps.\nwith figures as (\n${sql}\n)\nselect * from figures`;
  if (style !== 'upper-case') return sql;
  let upper = '';
  for (const { kind, start, end } of tokenize(sql, dialect)) {
    const text = sql.slice(start, end);
    upper += sql.slice(upper.length, start) + (kind === 'word' && /^\w+$/.test(text) ? text.toUpperCase() : text);
  }
  return upper;
}

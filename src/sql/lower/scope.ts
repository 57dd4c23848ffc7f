import { includesExpr } from '../equality.js';
import { type Aggregate, call, column, type Expr, literal, opaque } from '../expr.js';
import type { Admission, TableName } from '../facts.js';
import { sameTable } from '../names.js';
import { columnOfStar, mergeCandidates } from '../outputs.js';
import type { Select } from '../parse/ast.js';
import { isConstant, nodesOf } from '../walk.js';
import type { Context } from './context.js';
import type { Names } from './names.js';
import { both, type Field, NONE, type Relation } from './relation.js';

/** An item of FROM, under the name by which columns refer to it. */
export interface Source {
  readonly name: TableName;
  readonly fields: readonly Field[];
}

export interface InnerQuery {
  readonly expr: Expr;
  readonly relation: Relation;
  readonly correlated: boolean;
}

/** Which wins when a name could be a column or a select item's alias. `after` is HAVING, QUALIFY and ORDER BY. */
export type Clause = 'from' | 'select' | 'where' | 'group' | 'after';

const ROWS_AS_VALUES = new Set(['postgres', 'duckdb', 'bigquery']);

/** The names that one SELECT can see, and what its expressions leave for it to finish. */
export class Scope {
  readonly context: Context;
  readonly names: Names;
  readonly outer: Scope | undefined;
  readonly sources: Source[] = [];
  /** The columns that USING and NATURAL merge. */
  readonly merged: Field[] = [];
  readonly items: Field[] = [];
  readonly subqueries: InnerQuery[] = [];
  /** Aggregates and window functions are met before the rows that they read are known, so these are filled in afterwards. */
  readonly aggregates: { -readonly [Key in keyof Aggregate]: Aggregate[Key] }[] = [];
  /** Undefined when the SELECT has no window function. */
  windowInputs: Admission[] | undefined;
  windows: Select['windows'];
  keys: readonly Expr[] = NONE;
  clause: Clause = 'from';
  insideAggregate = false;
  /** How many references from subqueries have reached this scope. */
  references = 0;
  /** There are no tables: a contract's expression keeps its names as written. */
  unbound = false;

  constructor(context: Context, names: Names, outer?: Scope) {
    this.context = context;
    this.names = names;
    this.outer = outer;
  }

  /** The meaning of a dotted name. */
  resolve(path: readonly string[]): Expr {
    if (this.unbound) return column(path.at(-1) ?? '', [], path.length > 1 ? path.slice(0, -1) : undefined);
    const found = (path.length > 1 ? this.#search(path, true) : undefined) ?? this.#search(path, false);
    return found ?? opaque(`the unknown name ${path.join('.')}`);
  }

  sourceNamed(name: TableName): Source | undefined {
    for (let at = this.sources.length - 1; at >= 0; at--) {
      const source = this.sources[at] as Source;
      if (sameTable(source.name, name)) return source;
    }
    return undefined;
  }

  /** Whether an item of FROM goes by this one word, here or in an enclosing query. */
  hasAlias(word: string): boolean {
    return this.sources.some(({ name }) => name.length === 1 && name[0] === word) || (this.outer?.hasAlias(word) ?? false);
  }

  /** Whether a bare word is an item of FROM and no column: the trace shows none of that name, or it is too short to be one. */
  meansRow(word: TableName): boolean {
    if (!ROWS_AS_VALUES.has(this.context.dialect.family) || !this.sourceNamed(word)) return false;
    const name = word[0] as string;
    if (this.sources.some(({ fields }) => fields.some((own) => own.name === name))) return false;
    const shown = this.context.scans.map(({ table }) => this.context.columnsOf?.(table)?.has(name));
    return shown.every((has) => has === false || (has === undefined && /^[a-z]\w?$/.test(name)));
  }

  /** A column among some fields. Of several tables that may have it, those that the trace shows to have it come first. */
  columnAmong(fields: readonly Field[], name: string): Expr | undefined {
    for (const candidate of fields) if (candidate.name === name) return candidate.expr;
    let first: Expr | undefined;
    let candidates: Expr[] | undefined;
    for (const star of fields) {
      if (star.name !== '*' || star.except?.includes(name)) continue;
      const candidate = columnOfStar(star.expr, name);
      if (!first) first = candidate;
      else if (candidates) candidates.push(candidate);
      else candidates = [first, candidate];
    }
    if (!candidates) return first;
    const shown = candidates.filter((candidate) => this.#isShown(candidate));
    return mergeCandidates(shown.length > 0 ? shown : candidates);
  }

  #search(path: readonly string[], qualified: boolean): Expr | undefined {
    const found = qualified ? this.#qualified(path) : this.#bare(path);
    if (found || !this.outer) return found;
    const outer = this.outer.#search(path, qualified);
    if (outer) this.outer.references++;
    return outer;
  }

  #qualified(path: readonly string[]): Expr | undefined {
    for (let parts = 1; parts < path.length; parts++) {
      const source = this.sourceNamed(parts === 1 ? [path[0] as string] : path.slice(0, parts));
      const found = source && this.columnAmong(source.fields, path[parts] as string);
      if (found) return partAt(found, path, parts + 1);
    }
    return undefined;
  }

  #bare(path: readonly string[]): Expr | undefined {
    const name = path[0] as string;
    let alias: Expr | undefined;
    if (this.clause !== 'from') for (const item of this.items) if (item.name === name) alias = item.expr;
    let fields: readonly Field[] = this.merged;
    for (const source of this.sources) fields = both(fields, source.fields);
    const own = this.columnAmong(fields, name);
    const found = alias && (!own || this.#prefersAlias(alias, own, name, fields)) ? alias : own;
    return found && partAt(found, path, 1);
  }

  /** Tables' columns are mostly unknown, so an alias wins unless the dialect, the query or the trace speaks for a column. */
  #prefersAlias(alias: Expr, own: Expr, name: string, fields: readonly Field[]): boolean {
    const { family, lateralAliases } = this.context.dialect;
    if (this.clause === 'after' && !this.insideAggregate) return family === 'clickhouse' || !includesExpr(this.keys, own);
    const nodes = nodesOf(alias);
    const aggregated = nodes.some((node) => this.aggregates.some((aggregate) => aggregate === node));
    if (aggregated && (this.insideAggregate || this.clause === 'where' || this.clause === 'group')) return false;
    if (family === 'clickhouse' || (family === 'bigquery' && this.clause === 'group')) return true;
    if (!lateralAliases && (this.clause === 'select' || this.clause === 'where')) return false;
    if (this.clause === 'select' && family === 'sqlite') return false;
    // In `select 'West' as region … where region = 'West'` the alias is a label for the column.
    if (this.clause === 'where' && isConstant(alias)) return false;
    const declared = fields.some((candidate) => candidate.name === name);
    return !declared && !nodes.some((node) => node.kind === 'column' && node.name === name) && !this.#isShown(own);
  }

  #isShown(expr: Expr): boolean {
    const { columnsOf, scans } = this.context;
    return expr.kind === 'column' && expr.scans.some((scan) => columnsOf?.(scans[scan]?.table ?? NONE)?.has(expr.name));
  }
}

/** What the rest of a dotted name picks out of a value. */
function partAt(whole: Expr, path: readonly string[], from: number): Expr {
  return from === path.length ? whole : path.slice(from).reduce(partOf, whole);
}

/** A field of a struct or of semi-structured data. */
export function partOf(whole: Expr, name: string): Expr {
  if (whole.kind === 'column') return column(`${whole.name}.${name}`, whole.scans, whole.table);
  if (whole.kind === 'one-of') return { ...whole, branches: whole.branches.map((branch) => partOf(branch, name)) };
  return whole.kind === 'opaque' ? whole : call('field', whole, literal('string', name));
}

import { includesExpr } from '../equality.js';
import { type Aggregate, call, type Expr, literal, opaque } from '../expr.js';
import type { Admission, TableName } from '../facts.js';
import { sameTable } from '../names.js';
import { columnOfStar, mergeCandidates } from '../outputs.js';
import type { Select } from '../parse/ast.js';
import { isConstant, nodesOf } from '../walk.js';
import type { Context, Names } from './context.js';
import type { Field, Relation } from './relation.js';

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
  readonly windowInputs: Admission[] = [];
  windowCount = 0;
  windows: Select['windows'];
  keys: readonly Expr[] = [];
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
    const name = path.at(-1) ?? '';
    if (this.unbound) return { kind: 'column', name, scans: [], ...(path.length > 1 && { table: path.slice(0, -1) }) };
    const found = this.#search(path, true) ?? this.#search(path, false);
    return found ?? opaque(`the unknown name ${path.join('.')}`);
  }

  sourceNamed(name: TableName): Source | undefined {
    return this.sources.findLast((source) => sameTable(source.name, name));
  }

  /** Whether an item of FROM goes by this one word, here or in an enclosing query. */
  hasAlias(word: string): boolean {
    return this.sources.some(({ name }) => name.length === 1 && name[0] === word) || (this.outer?.hasAlias(word) ?? false);
  }

  /** A column among some fields. Of several tables that may have it, those that the trace shows to have it come first. */
  columnAmong(fields: readonly Field[], name: string): Expr | undefined {
    const named = fields.find((candidate) => candidate.name === name);
    if (named) return named.expr;
    const candidates: Expr[] = [];
    for (const star of fields)
      if (star.name === '*' && !star.except?.includes(name)) candidates.push(columnOfStar(star.expr, name));
    if (candidates.length < 2) return candidates[0];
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
      const source = this.sourceNamed(path.slice(0, parts));
      const column = source && this.columnAmong(source.fields, path[parts] ?? '');
      if (column) return path.slice(parts + 1).reduce(partOf, column);
    }
    return undefined;
  }

  #bare(path: readonly string[]): Expr | undefined {
    const name = path[0] ?? '';
    const only = this.sources.length === 1 ? this.sources[0]?.fields : undefined;
    const fields = only ?? this.merged.concat(...this.sources.map((source) => source.fields));
    const column = this.columnAmong(fields, name);
    const alias = this.clause === 'from' ? undefined : this.items.findLast((item) => item.name === name)?.expr;
    const declared = alias !== undefined && fields.some((candidate) => candidate.name === name);
    const found = alias && (!column || this.#prefersAlias(alias, column, name, declared)) ? alias : column;
    return found && path.slice(1).reduce(partOf, found);
  }

  /** Tables' columns are mostly unknown, so an alias wins unless the dialect, the query or the trace speaks for a column. */
  #prefersAlias(alias: Expr, column: Expr, name: string, declared: boolean): boolean {
    const { family, lateralAliases } = this.context.dialect;
    const nodes = nodesOf(alias);
    const aggregated = nodes.some((node) => this.aggregates.some((aggregate) => aggregate === node));
    if (aggregated && (this.insideAggregate || this.clause === 'where' || this.clause === 'group')) return false;
    if (family === 'clickhouse' || (family === 'bigquery' && this.clause === 'group')) return true;
    if (this.clause === 'after' && !this.insideAggregate) return !includesExpr(this.keys, column);
    if (!lateralAliases && (this.clause === 'select' || this.clause === 'where')) return false;
    if (this.clause === 'select' && family === 'sqlite') return false;
    // In `select 'West' as region … where region = 'West'` the alias is a label for the column.
    if (this.clause === 'where' && isConstant(alias)) return false;
    return !declared && !nodes.some((node) => node.kind === 'column' && node.name === name) && !this.#isShown(column);
  }

  #isShown(column: Expr): boolean {
    if (column.kind !== 'column') return false;
    return column.scans.some((scan) => this.context.hasColumn(this.context.scans[scan]?.table ?? [], column.name));
  }
}

/** A field of a struct or of semi-structured data. */
export function partOf(whole: Expr, name: string): Expr {
  if (whole.kind === 'column') return { ...whole, name: `${whole.name}.${name}` };
  if (whole.kind === 'one-of') return { ...whole, branches: whole.branches.map((branch) => partOf(branch, name)) };
  return whole.kind === 'opaque' ? whole : call('field', whole, literal('string', name));
}

import type { Known } from '../core/known.js';
import { DEFAULT_LIMITS, type Limits } from '../core/limits.js';
import { type Dialect, dialectOf } from './dialects.js';
import type { QueryFacts, TableName } from './facts.js';
import { namingIn, variableOf } from './inner-queries.js';
import { type ColumnsOf, Context } from './lower/context.js';
import { defineBy } from './lower/created.js';
import { faultOf, finish, type Lowered, unread } from './lower/lower.js';
import { type Definition, definitionOf, type Names, namesIn } from './lower/names.js';
import { lowerQuery, useDefinition } from './lower/query.js';
import { distinctTables, parseName } from './names.js';
import type { Node } from './parse/ast.js';
import { parseStatement } from './parser.js';
import { schemaAfter } from './schema-setting.js';
import { forClient, queryIn, type Statement, splitStatements } from './statements.js';

export interface SessionOptions {
  readonly defaultSchema?: string;
  readonly limits?: Limits;
  /** The lower-cased columns that the trace shows a table to have. They settle which table a bare name belongs to. */
  readonly columnsOf?: ColumnsOf;
}

/** A step's SQL, read on first use. An unknown completes the sentence "The SQL could not be read: …". */
export interface SqlQuery {
  /** The physical tables that it reads, with bare names resolved through USE or the default schema. */
  tables(): Known<readonly TableName[]>;
  /** The same, qualified as written. */
  writtenTables(): Known<readonly TableName[]>;
  facts(): Known<QueryFacts>;
}

/** A read whose rows no result shows: an export, or a table or a variable that is filled and never used. */
export interface Aside {
  readonly statement: Statement;
  readonly query: SqlQuery;
}

type Lazy = () => Lowered;

const NO_QUERY = unread({ unknown: 'it holds no query' });
const NO_SCHEMA = namesIn([]);

/** Follows one trace's successful SQL, in order: its USE statements, and the tables and views that it creates. */
export class SqlSession {
  readonly #limits: Limits;
  readonly #columnsOf: ColumnsOf | undefined;
  #names: Names;
  /** The queries behind each variable's value and each routine. */
  #named: Map<string, readonly Lazy[]> | undefined;
  readonly #exports: Aside[] = [];
  /** The tables and variables that have been filled and not yet used, by name. */
  #unused: Map<string, Aside> | undefined;

  constructor({ defaultSchema, limits = DEFAULT_LIMITS, columnsOf }: SessionOptions = {}) {
    this.#limits = limits;
    this.#names = defaultSchema ? namesIn(parseName(defaultSchema)) : NO_SCHEMA;
    this.#columnsOf = columnsOf;
  }

  /** The reads so far that belong to no query. */
  get asides(): readonly Aside[] {
    return this.#unused ? [...this.#exports, ...this.#unused.values()] : this.#exports;
  }

  /**
   * Takes one step's SQL. Of several statements, the last query gives the facts, and every query but a preview adds its tables.
   * With no query, the last table that was built stands in.
   */
  add(sql: string, dialect: string): SqlQuery {
    return this.addStatements(splitStatements(sql, dialect), dialect);
  }

  /** The same for SQL that has been split. */
  addStatements(statements: readonly Statement[], dialectName: string): SqlQuery {
    const dialect = dialectOf(dialectName);
    const ran: Lazy[] = [];
    let previews: Set<Lazy> | undefined;
    let last: Lazy | undefined;
    let standIn: Lazy | undefined;
    for (const written of statements) {
      const statement = forClient(written);
      if (this.#unused && statement.verb !== 'drop') for (const token of statement.tokens) this.#unused.delete(variableOf(token));
      if (statement.kind === 'query') {
        if (this.#named) ran.push(...this.#feeding(statement));
        last = this.#reader(statement, dialect);
        ran.push(last);
        if (statement.preview && statements.length > 1) previews = (previews ?? new Set()).add(last);
      } else if (statement.kind === 'lookup' && (statement.verb === 'select' || statement.verb === 'with'))
        standIn = this.#reader(statement, dialect);
      else standIn = this.#apply(statement, dialect) ?? standIn;
    }
    return queryOf(last && ran.length > 1 ? together(last, ran, previews) : (last ?? standIn ?? (() => NO_QUERY)));
  }

  /** The queries behind the variables and routines that a statement uses. */
  #feeding({ tokens }: Statement): Lazy[] {
    return [...new Set(tokens.flatMap((token) => this.#named?.get(variableOf(token)) ?? []))];
  }

  #setAside(name: string, statement: Statement, reader: Lazy): void {
    this.#unused ??= new Map();
    this.#unused.set(name, { statement, query: queryOf(reader) });
  }

  #reader(source: Statement | Definition, dialect: Dialect): Lazy {
    const names = this.#names;
    let lowered: Lowered | undefined;
    return () => {
      lowered ??= this.#lower(source, dialect, names);
      return lowered;
    };
  }

  #lower(source: Statement | Definition, dialect: Dialect, names: Names): Lowered {
    const context = new Context(dialect, this.#columnsOf);
    try {
      if ('expand' in source) return finish(useDefinition(source, context), context, false);
      const parsed = parseStatement(source, dialect, this.#limits);
      if ('unknown' in parsed) return unread(parsed);
      return finish(lowerQuery(parsed.known, context, names, undefined, true), context, source.limited);
    } catch (error) {
      return unread(faultOf(error));
    }
  }

  /** Notes what a statement does to the session, and returns the table that it builds or changes. */
  #apply(statement: Statement, dialect: Dialect): Lazy | undefined {
    this.#names = namesIn(schemaAfter(statement, dialect.name, this.#names.schema), this.#names.created);
    if (statement.exported) this.#exports.push({ statement, query: queryOf(this.#reader(statement.exported, dialect)) });
    const naming = namingIn(statement);
    if (!naming) return this.#define(statement, dialect);
    const query = queryIn(naming.query, dialect.name);
    if (!query) return undefined;
    const reader = this.#reader(query, dialect);
    const readers = [...this.#feeding(query), reader];
    this.#named ??= new Map();
    this.#named.set(naming.name, readers);
    if (naming.isVariable) this.#setAside(naming.name, statement, reader);
    return undefined;
  }

  #define(statement: Statement, dialect: Dialect): Lazy | undefined {
    const [change] = statement.changes;
    if (!change?.target || change.verb === 'index') return undefined;
    const { verb, target, renamed, conditional, view } = change;
    const names = this.#names;
    const before = definitionOf(names, target);
    const isRelation = statement.tokens.some(({ text }) => text === 'table' || text === 'view' || text === 'into');
    if (verb === 'create' ? !isRelation || (before && conditional) : !before) return undefined;
    const parse = (): Known<Node> => parseStatement(statement, dialect, this.#limits);
    const definition = verb === 'drop' || renamed ? undefined : defineBy(parse, names, verb === 'create' ? undefined : before);
    const created = { name: target, definition, earlier: names.created };
    this.#names = namesIn(names.schema, renamed ? { name: renamed, definition: before, earlier: created } : created);
    if (!definition) return undefined;
    const reader = this.#reader(definition, dialect);
    // A view reads nothing until it is used.
    if (!view && statement.tokens.some(({ text }) => text === 'select')) this.#setAside(target.at(-1) ?? '', statement, reader);
    return reader;
  }
}

function queryOf(lowered: Lazy): SqlQuery {
  return { tables: () => lowered().tables, writtenTables: () => lowered().writtenTables, facts: () => lowered().facts };
}

/** Several queries of one step, as one. */
function together(main: Lazy, ran: readonly Lazy[], previews: ReadonlySet<Lazy> | undefined): Lazy {
  let lowered: Lowered | undefined;
  const lower = (): Lowered => {
    const counted = ran.filter((query) => query === main || !previews?.has(query)).map((query) => query());
    const { facts } = main();
    const beside = ran.filter((query) => query !== main).map((query) => query().facts);
    return {
      facts: 'known' in facts ? { known: { ...facts.known, beside } } : facts,
      tables: allTables(counted.map(({ tables }) => tables)),
      writtenTables: allTables(counted.map(({ writtenTables }) => writtenTables)),
    };
  };
  return () => {
    lowered ??= lower();
    return lowered;
  };
}

function allTables(lists: readonly Known<readonly TableName[]>[]): Known<readonly TableName[]> {
  const known = lists.flatMap((list) => ('known' in list ? list.known : []));
  return lists.find((list) => 'unknown' in list) ?? { known: distinctTables(known) };
}

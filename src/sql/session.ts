import type { Known } from '../core/known.js';
import { DEFAULT_LIMITS, type Limits } from '../core/limits.js';
import { dialectOf } from './dialects.js';
import type { QueryFacts, TableName } from './facts.js';
import { Context, type Definition, type HasColumn, type Names, qualify } from './lower/context.js';
import { defineBy } from './lower/created.js';
import { attempt, finish, type Lowered } from './lower/lower.js';
import { lowerQuery, useDefinition } from './lower/query.js';
import { distinctTables, formatName, parseName, sameTable } from './names.js';
import type { Node } from './parse/ast.js';
import { parseStatement } from './parser.js';
import { schemaAfter } from './schema-setting.js';
import { type Statement, splitStatements } from './statements.js';
import { TextCache } from './text-cache.js';
import { assignmentIn, variablesIn } from './variables.js';

export interface SessionOptions {
  readonly defaultSchema?: string;
  readonly limits?: Limits;
  /** The lower-cased columns that the trace shows a table to have. They settle which table a bare name belongs to. */
  readonly columnsOf?: (table: TableName) => ReadonlySet<string> | undefined;
}

/** A step's SQL, read on first use. An unknown completes the sentence "The SQL could not be read: …". */
export interface SqlQuery {
  /** The physical tables that it reads, with bare names resolved through USE or the default schema. */
  tables(): Known<readonly TableName[]>;
  /** The same, qualified as written. */
  writtenTables(): Known<readonly TableName[]>;
  facts(): Known<QueryFacts>;
}

interface Created {
  readonly name: TableName;
  /** Undefined once it has been dropped. */
  readonly definition?: Definition;
  readonly earlier?: Created;
}

/** A lowering, with the settings and every answer about tables' columns that it rested on. */
interface Remembered {
  lowered?: Known<Lowered>;
  dialect?: string;
  limits?: Limits;
  schema?: string;
  asked: { readonly table: TableName; readonly column: string; readonly answer: boolean | undefined }[];
}

type Lazy = () => Known<Lowered>;

const remembered = new TextCache<Remembered>(60_000);

/** Follows one trace's successful SQL, in order: its USE statements, and the tables and views that it creates. */
export class SqlSession {
  readonly #limits: Limits;
  readonly #hasColumn: HasColumn;
  #schema: TableName;
  #created: Created | undefined;
  /** The queries behind each variable's value. */
  #variables: Map<string, readonly Lazy[]> | undefined;

  constructor({ defaultSchema = '', limits = DEFAULT_LIMITS, columnsOf }: SessionOptions = {}) {
    this.#limits = limits;
    this.#schema = parseName(defaultSchema);
    this.#hasColumn = (table, column) => columnsOf?.(table)?.has(column);
  }

  /**
   * Takes one step's SQL. Of several statements, the last query gives the facts, and every query but a preview adds its tables.
   * With no query, the last table that was built stands in.
   */
  add(sql: string, dialect: string): SqlQuery {
    return this.addStatements(splitStatements(sql, dialect), dialect);
  }

  /** The same for SQL that has been split. */
  addStatements(statements: readonly Statement[], dialect: string): SqlQuery {
    const queries: Lazy[] = [];
    const ran: Lazy[] = [];
    let last: Lazy | undefined;
    let standIn: Lazy = () => ({ unknown: 'it holds no query' });
    for (const statement of statements) {
      if (statement.kind === 'query') {
        last = once(this.#reader(statement, dialect));
        const feeding = this.#feeding(statement);
        ran.push(...feeding, last);
        queries.push(...feeding);
        if (!statement.preview) queries.push(last);
      } else if (statement.kind === 'lookup' && (statement.verb === 'select' || statement.verb === 'with')) {
        standIn = once(this.#reader(statement, dialect));
      } else {
        const definition = this.#apply(statement, dialect);
        if (definition) standIn = once(() => lowerDefinition(definition, new Context(dialectOf(dialect), this.#hasColumn)));
      }
    }
    const main = last ?? standIn;
    if (!queries.includes(main)) queries.push(main);
    return {
      tables: () => tablesOf(queries, 'tables'),
      writtenTables: () => tablesOf(queries, 'writtenTables'),
      facts: ran.length > 1 ? once(() => factsBeside(main, ran)) : () => factsOf(main),
    };
  }

  /** The queries that set the variables which a statement uses. */
  #feeding(statement: Statement): Lazy[] {
    const variables = this.#variables;
    return variables ? [...new Set([...variablesIn(statement)].flatMap((name) => variables.get(name) ?? []))] : [];
  }

  #names(): Names {
    const schema = this.#schema;
    const created = this.#created;
    return {
      schema,
      scalarOf: () => undefined,
      definitionOf: (written) => {
        for (let entry = created; entry; entry = entry.earlier) {
          // A temporary `revenue` hides no `finance.revenue`.
          const matches =
            entry.name.length === 1 ? written.length === 1 || /temp|^main$|session$/.test(written.at(-2) ?? '') : true;
          if (matches && sameTable(entry.name, entry.name.length === 1 ? written : qualify(written, schema)))
            return entry.definition;
        }
        return undefined;
      },
    };
  }

  #reader(statement: Statement, dialect: string): Lazy {
    const names = this.#names();
    const limits = this.#limits;
    const isPlain = this.#created === undefined;
    const lower = (hasColumn: HasColumn): Known<Lowered> => {
      const parsed = parseStatement(statement, dialect, limits);
      if ('unknown' in parsed) return parsed;
      const context = new Context(dialectOf(dialect), hasColumn);
      return attempt(() => finish(lowerQuery(parsed.known, context, names, undefined, true), context, statement.limited));
    };
    return () => {
      if (!isPlain) return lower(this.#hasColumn);
      const schema = formatName(names.schema);
      const entry = remembered.get(statement.text, () => ({ asked: [] }));
      const alike = entry.dialect === dialect && entry.limits === limits && entry.schema === schema;
      if (entry.lowered && alike && entry.asked.every(({ table, column, answer }) => this.#hasColumn(table, column) === answer))
        return entry.lowered;
      const asked: Remembered['asked'] = [];
      entry.lowered = lower((table, column) => {
        const answer = this.#hasColumn(table, column);
        asked.push({ table, column, answer });
        return answer;
      });
      entry.asked = asked;
      entry.dialect = dialect;
      entry.limits = limits;
      entry.schema = schema;
      return entry.lowered;
    };
  }

  /** Notes what a statement does to the session, and returns the table that it builds or changes. */
  #apply(statement: Statement, dialect: string): Definition | undefined {
    this.#schema = schemaAfter(statement, dialect, this.#schema);
    const assigned = assignmentIn(statement, dialect);
    if (assigned) {
      this.#variables ??= new Map();
      this.#variables.set(assigned.name, [...this.#feeding(assigned.query), once(this.#reader(assigned.query, dialect))]);
    }
    const [change] = statement.changes;
    if (!change?.target || change.verb === 'index') return undefined;
    const { verb, target, renamed, conditional } = change;
    const names = this.#names();
    const before = names.definitionOf(target);
    const isRelation = statement.tokens.some(({ text }) => text === 'table' || text === 'view' || text === 'into');
    if (verb === 'create' ? !isRelation || (before && conditional) : !before) return undefined;
    const parse = (): Known<Node> => parseStatement(statement, dialect, this.#limits);
    const definition = verb === 'drop' || renamed ? undefined : defineBy(parse, names, verb === 'create' ? undefined : before);
    this.#created = { name: target, definition, earlier: this.#created };
    if (renamed) this.#created = { name: renamed, definition: before, earlier: this.#created };
    return definition;
  }
}

function factsOf(query: Lazy): Known<QueryFacts> {
  const lowered = query();
  return 'known' in lowered ? { known: lowered.known.facts } : lowered;
}

function factsBeside(main: Lazy, all: readonly Lazy[]): Known<QueryFacts> {
  const facts = factsOf(main);
  return 'known' in facts ? { known: { ...facts.known, beside: all.filter((query) => query !== main).map(factsOf) } } : facts;
}

function once<T>(lower: () => Known<T>): () => Known<T> {
  let lowered: Known<T> | undefined;
  return () => {
    lowered ??= lower();
    return lowered;
  };
}

function tablesOf(queries: readonly Lazy[], spelling: 'tables' | 'writtenTables'): Known<readonly TableName[]> {
  const tables: TableName[] = [];
  for (const query of queries) {
    const lowered = query();
    if ('unknown' in lowered) return lowered;
    for (const table of lowered.known[spelling]) tables.push(table);
  }
  return { known: queries.length > 1 ? distinctTables(tables) : tables };
}

function lowerDefinition(definition: Definition, context: Context): Known<Lowered> {
  return attempt(() => finish(useDefinition(definition, context), context, false));
}

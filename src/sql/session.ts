import type { Known } from '../core/known.js';
import { DEFAULT_LIMITS, type Limits } from '../core/limits.js';
import { dialectOf } from './dialects.js';
import type { QueryFacts, TableName } from './facts.js';
import { Context, type Definition, type HasColumn, type Names, qualify } from './lower/context.js';
import { defineBy } from './lower/created.js';
import { attempt, finish, type Lowered } from './lower/lower.js';
import { lowerQuery, useDefinition } from './lower/query.js';
import { formatName, parseName, sameTable } from './names.js';
import { parseStatement } from './parser.js';
import { schemaAfter } from './schema-setting.js';
import { type Statement, splitStatements } from './statements.js';
import { TextCache } from './text-cache.js';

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

/** A lowering, with every answer about tables' columns that it rested on. */
interface Remembered {
  lowered?: Known<Lowered>;
  asked: { readonly table: TableName; readonly column: string; readonly answer: boolean | undefined }[];
}

const remembered = new TextCache<Remembered>(400_000);

/** Follows one trace's successful SQL, in order: its USE statements, and the tables and views that it creates. */
export class SqlSession {
  readonly #limits: Limits;
  readonly #hasColumn: HasColumn;
  #schema: TableName;
  #created: Created | undefined;

  constructor({ defaultSchema = '', limits = DEFAULT_LIMITS, columnsOf }: SessionOptions = {}) {
    this.#limits = limits;
    this.#schema = parseName(defaultSchema);
    this.#hasColumn = (table, column) => columnsOf?.(table)?.has(column);
  }

  /** Takes one step's SQL. Of several statements, the last query gives the facts; with none, the last table that was built does. */
  add(sql: string, dialect: string): SqlQuery {
    let lower = (): Known<Lowered> => ({ unknown: 'it holds no query' });
    let queried = false;
    for (const statement of splitStatements(sql, dialect)) {
      if (statement.kind === 'query' || (statement.kind === 'lookup' && !queried && /^(?:select|with)$/.test(statement.verb))) {
        lower = this.#reader(statement, dialect);
        queried ||= statement.kind === 'query';
      } else {
        const definition = this.#apply(statement, dialect);
        const context = (): Context => new Context(dialectOf(dialect), this.#hasColumn);
        if (definition && !queried) lower = () => lowerDefinition(definition, context());
      }
    }
    let lowered: Known<Lowered> | undefined;
    const part = <Key extends keyof Lowered>(key: Key): Known<Lowered[Key]> => {
      lowered ??= lower();
      return 'known' in lowered ? { known: lowered.known[key] } : lowered;
    };
    return { tables: () => part('tables'), writtenTables: () => part('writtenTables'), facts: () => part('facts') };
  }

  #names(): Names {
    const [schema, created] = [this.#schema, this.#created];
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

  #reader(statement: Statement, dialect: string): () => Known<Lowered> {
    const [names, limits, isPlain] = [this.#names(), this.#limits, this.#created === undefined];
    const lower = (hasColumn: HasColumn): Known<Lowered> => {
      const parsed = parseStatement(statement, dialect, limits);
      if ('unknown' in parsed) return parsed;
      const context = new Context(dialectOf(dialect), hasColumn);
      return attempt(() => finish(lowerQuery(parsed.known, context, names, undefined, true), context, statement.limited));
    };
    return () => {
      if (!isPlain) return lower(this.#hasColumn);
      const key = `${dialect} ${limits.sqlBytes} ${limits.sqlDepth} ${formatName(names.schema)};${statement.text}`;
      const entry = remembered.get(key, () => ({ asked: [] }));
      if (entry.lowered && entry.asked.every(({ table, column, answer }) => this.#hasColumn(table, column) === answer))
        return entry.lowered;
      const asked: Remembered['asked'] = [];
      entry.lowered = lower((table, column) => {
        const answer = this.#hasColumn(table, column);
        asked.push({ table, column, answer });
        return answer;
      });
      entry.asked = asked;
      return entry.lowered;
    };
  }

  /** Notes what a statement does to the session, and returns the table that it builds or changes. */
  #apply(statement: Statement, dialect: string): Definition | undefined {
    this.#schema = schemaAfter(statement, dialect, this.#schema);
    const [change] = statement.changes;
    if (!change?.target || change.verb === 'index') return undefined;
    const names = this.#names();
    const before = change.verb === 'create' ? undefined : names.definitionOf(change.target);
    if (!before && change.verb !== 'create') return undefined;
    if (change.verb === 'create' && !['table', 'view', 'into'].some((word) => statement.tokens.some(({ text }) => text === word)))
      return undefined;
    const definition =
      change.verb === 'drop' ? undefined : defineBy(() => parseStatement(statement, dialect, this.#limits), names, before);
    this.#created = { name: change.target, definition, earlier: this.#created };
    return definition;
  }
}

function lowerDefinition(definition: Definition, context: Context): Known<Lowered> {
  return attempt(() => finish(useDefinition(definition, context), context, false));
}

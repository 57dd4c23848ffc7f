/** How a dialect spells things, as far as reading it needs. */
export interface Dialect {
  readonly name: string;
  /** The parser's name for it. */
  readonly parser: string;
  /** The dialect whose functions it shares: Redshift's is `postgres`, and StarRocks' is `mysql`. */
  readonly family: string;
  readonly backslashEscapes?: boolean;
  /** `"text"` is a string, not a name. */
  readonly doubleQuotedStrings?: boolean;
  readonly bracketNames?: boolean;
  readonly dollarStrings?: boolean;
  readonly hashComments?: boolean;
  readonly slashComments?: boolean;
  readonly nestedComments?: boolean;
  /** As on a MySQL server, a comment that starts with `/*!` is run. */
  readonly executableComments?: boolean;
  /** A select item, and WHERE, may use the alias of a select item. */
  readonly lateralAliases?: boolean;
}

const POSTGRES = { family: 'postgres', dollarStrings: true, nestedComments: true };
const MYSQL = { family: 'mysql', backslashEscapes: true, doubleQuotedStrings: true, hashComments: true };
const MYSQL_SERVER = { ...MYSQL, executableComments: true };
const SPARK = { family: 'spark', backslashEscapes: true, doubleQuotedStrings: true, nestedComments: true, lateralAliases: true };
const TSQL = { family: 'tsql', bracketNames: true, nestedComments: true };
/** Every field is named, so that all dialects have one shape. */
const STANDARD: Required<Dialect> = {
  name: 'standard',
  parser: 'generic',
  family: 'generic',
  backslashEscapes: false,
  doubleQuotedStrings: false,
  bracketNames: false,
  dollarStrings: false,
  hashComments: false,
  slashComments: false,
  nestedComments: false,
  executableComments: false,
  lateralAliases: false,
};
const TRINO = { family: 'trino' };

const TRAITS: Readonly<Record<string, Partial<Dialect>>> = {
  athena: TRINO,
  bigquery: { backslashEscapes: true, doubleQuotedStrings: true, hashComments: true },
  clickhouse: { backslashEscapes: true, hashComments: true, lateralAliases: true },
  cockroachdb: POSTGRES,
  databricks: SPARK,
  datafusion: POSTGRES,
  doris: MYSQL,
  dremio: {},
  drill: {},
  druid: {},
  duckdb: { dollarStrings: true, nestedComments: true, lateralAliases: true },
  dune: TRINO,
  exasol: {},
  fabric: TSQL,
  generic: { lateralAliases: true },
  hive: SPARK,
  materialize: POSTGRES,
  mysql: MYSQL_SERVER,
  oracle: {},
  postgres: { ...POSTGRES, parser: 'postgresql' },
  presto: TRINO,
  redshift: { ...POSTGRES, backslashEscapes: true, lateralAliases: true },
  risingwave: POSTGRES,
  singlestore: MYSQL_SERVER,
  snowflake: { backslashEscapes: true, dollarStrings: true, slashComments: true, lateralAliases: true },
  solr: {},
  spark: SPARK,
  sqlite: { bracketNames: true, lateralAliases: true },
  starrocks: MYSQL,
  tableau: { bracketNames: true },
  teradata: { lateralAliases: true },
  tidb: MYSQL_SERVER,
  trino: TRINO,
  tsql: TSQL,
};

const OTHER_NAMES = { postgresql: 'postgres', mariadb: 'mysql', mssql: 'tsql', sqlserver: 'tsql', 't-sql': 'tsql' };

const BY_NAME = new Map<string, Dialect>(
  Object.entries(TRAITS).map(([name, traits]) => [name, { ...STANDARD, name, parser: name, family: name, ...traits }]),
);
for (const [other, name] of Object.entries(OTHER_NAMES)) BY_NAME.set(other, dialectOf(name));

/** Every name that a suite may give as its `dialect`. */
export const DIALECTS: readonly string[] = [...BY_NAME.keys()].sort();

/** A name that is not in `DIALECTS` reads as standard SQL. */
export function dialectOf(name: string): Dialect {
  return BY_NAME.get(name) ?? BY_NAME.get(name.toLowerCase()) ?? STANDARD;
}

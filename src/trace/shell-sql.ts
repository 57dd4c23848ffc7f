import { dialectOf } from '../sql/dialects.js';
import { looksLikeSql } from '../sql/statements.js';
import { type FoundSql, joinFound, sqlInCode } from './code-sql.js';
import { type Command, splitCommands } from './shell-words.js';
import { nameOf, type WrittenFiles } from './written-files.js';

/** Each client's dialect. Other engines of the same family answer to it too, as Redshift does to psql. */
const CLIENTS = new Map(
  Object.entries({
    psql: 'postgres',
    pgcli: 'postgres',
    mysql: 'mysql',
    mariadb: 'mysql',
    sqlite: 'sqlite',
    sqlite3: 'sqlite',
    duckdb: 'duckdb',
    bq: 'bigquery',
    snow: 'snowflake',
    snowsql: 'snowflake',
    clickhouse: 'clickhouse',
    'clickhouse-client': 'clickhouse',
    trino: 'trino',
    presto: 'presto',
    sqlcmd: 'tsql',
    'spark-sql': 'spark',
    dbsqlcli: 'databricks',
    beeline: 'hive',
    hive: 'hive',
    dbt: '',
    usql: '',
  }),
);
const LAUNCHERS = /^(?:sudo|env|time|timeout|nohup|nice|docker|podman|kubectl|uvx?|poetry|pipx|npx|conda|do|then|else|if|\{)$/;
const INTERPRETERS = /^(?:python[\d.]*|ipython|node|Rscript)$/;
const SHELLS = /^(?:ba|z|da)?sh$/;
const SILENT = /^(?:cd|set|source|\.|mkdir|true)$/;
const MAX_DEPTH = 3;

/** The SQL that a shell command runs. SQL that it only prints, searches for or writes to a file does not count. */
export function sqlInCommand(script: string, dialect: string, files: WrittenFiles, depth = 0): FoundSql | undefined {
  if (depth > MAX_DEPTH) return undefined;
  const found: FoundSql[] = [];
  let othersPrint = false;
  let pipe: string | undefined;
  for (const command of splitCommands(script)) {
    const stdin = command.stdin ?? (command.stdinFile ? files.read(command.stdinFile) : pipe);
    const [program = '', ...args] = launched(command.words);
    const text = textPrinted(program, args, stdin, files);
    if (command.stdoutFile) files.write(command.stdoutFile, command.appends ? undefined : text);
    if (program === 'tee' && args[0]) files.write(args[0], text);
    pipe = command.piped ? text : undefined;

    const hidden = command.piped || command.stdoutFile !== undefined;
    const source = (flag: RegExp): string =>
      args[args.findIndex((arg) => flag.test(arg)) + 1 || -1] ?? fileIn(args, files) ?? stdin ?? '';
    let ran: FoundSql | undefined;
    if (CLIENTS.has(program)) ran = sqlOfClient(program, args, { ...command, stdin }, dialect, files);
    else if (INTERPRETERS.test(program)) ran = sqlInCode(source(/^-[ce]$/), dialect, files, depth + 1);
    else if (SHELLS.test(program)) ran = sqlInCommand(source(/^-\w*c$/), dialect, files, depth + 1);
    if (ran) found.push(hidden ? { ...ran, indirect: true } : ran);
    else othersPrint ||= !hidden && !SILENT.test(program);
  }
  const all = joinFound(found);
  return all && othersPrint ? { ...all, indirect: true } : all;
}

function launched(words: readonly string[]): string[] {
  const runs = (word: string): boolean =>
    CLIENTS.has(nameOf(word)) || INTERPRETERS.test(nameOf(word)) || SHELLS.test(nameOf(word));
  const start = LAUNCHERS.test(words[0] ?? '') ? Math.max(0, words.findIndex(runs)) : 0;
  return [nameOf(words[start] ?? '').replace(/\.exe$/, ''), ...words.slice(start + 1)];
}

function fileIn(args: readonly string[], files: WrittenFiles): string | undefined {
  return args.map((arg) => files.read(arg)).find((text) => text !== undefined);
}

function textPrinted(
  program: string,
  args: readonly string[],
  stdin: string | undefined,
  files: WrittenFiles,
): string | undefined {
  if (program === 'echo' || program === 'printf') return args.filter((arg) => !/^-[ne]+$|^%s/.test(arg)).join(' ');
  if (program === 'cat' && args.length > 0) return fileIn(args, files);
  return program === 'cat' || program === 'tee' ? stdin : undefined;
}

function sqlOfClient(
  client: string,
  args: readonly string[],
  command: Command,
  usual: string,
  files: WrittenFiles,
): FoundSql | undefined {
  if (args.some((arg) => /^--dry[_-]run(?:=true)?$/.test(arg)) || (client === 'dbt' && !args.includes('show'))) return undefined;
  const values = args.map((arg) => arg.replace(/^--[\w-]+=|^-[ceq](?=\w+\s)/, ''));
  const paths = values.flatMap((value) => /^(?:\.read |\\i )?(\S+\.sql)$/.exec(value)?.[1] ?? []);
  const scripts = [...values, ...paths.map((path) => files.read(path)), command.stdin].map((text) =>
    withoutClientCommands(text ?? ''),
  );
  const sql = scripts.filter(looksLikeSql).join('\n;\n');
  const own = CLIENTS.get(client) || usual;
  const dialect = dialectOf(own).family === dialectOf(usual).family ? usual : own;
  const toFile = args.some((arg) => /^(?:-o|--output)$|^\.(?:once|output) /.test(arg)) && client !== 'snowsql';
  if (sql) return { sql, dialect, indirect: toFile || /^\s*(?:\.once|\.output|\\o) /m.test(command.stdin ?? '') };
  return paths.length > 0 || command.stdinFile ? { unseenSql: true, dialect, indirect: toFile } : undefined;
}

/** Takes out lines such as `.mode csv` and `\timing`, which are for the client and not the database. */
function withoutClientCommands(script: string): string {
  return script
    .replace(/^[ \t]*\\copy[ \t]*\(([^\n]*)\)[ \t]+to[ \t][^\n]*/gim, '$1;')
    .replace(/^[ \t]*[.\\][a-z][^\n]*\n?/gm, '');
}

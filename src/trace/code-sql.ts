import { looksLikeSql } from '../sql/statements.js';
import { unescaped } from '../table/printed/literal.js';
import { sqlInCommand } from './shell-sql.js';
import type { WrittenFiles } from './written-files.js';

/** SQL that a program or a command ran. */
export interface FoundSql {
  readonly sql?: string;
  readonly dialect?: string;
  readonly unseenSql?: boolean;
  /** False when all that was printed is the result. Undefined when a program printed it, and may have worked on it first. */
  readonly indirect?: boolean;
}

const STRING_OR_COMMENT = /#[^\n]*|(?<=^|\s)\/\/ [^\n]*|\b([rRbBfF]{1,2})?("""|'''|["'`])|("""|'''|["'`])/g;
const RUNNER =
  /\b(?:execute\w*|exec|read_sql\w*|read_gbq|read_database\w*|sql|query\w*|(?:run|fetch|get|sql)_(?:sql|query|df)\w*|run|prepare|dbGetQuery)\s*\(\s*(?:\w+\s*,\s*(?=§))?(?:(?:sql|query)\s*=\s*)?(?:(?:\w+\.){0,2}(?:text|dedent|SQL)\(\s*)?(?:((?:§\d+§\s*)+)|(\w+))(\s*(?:[+%]|\.format|\.replace))?/g;
const ASSIGNMENT =
  /(?<=^|[;: \t])(?:(?:const|let|var) )?(\w+) *(\+?=|<-)(?!=)\s*\(?\s*(?:(?:\w+\.){0,2}(?:text|dedent)\(\s*)?((?:§\d+§\s*)*)([+%]|\.format|\.replace)?/gm;
const DATABASE_CALL = /\b(?:read_sql\w*|read_gbq|dbGetQuery)\s*\(|\.execute\s*\(|\b(?:duckdb|spark|session)\.sql\s*\(/;
/** Marks a place in a template whose value the code does not show. */
const HOLE = '\u0000';
const BUILT = '\n... [put together as the program ran]';
const ENGINES = /\b(?:(sqlite)3|(duckdb)|(snowflake)\.connector|(bigquery))\b/;

/** The SQL that a program hands to a database. A string that it only builds, prints or saves does not count. */
export function sqlInCode(code: string, dialect: string, files: WrittenFiles, depth = 0): FoundSql | undefined {
  const magic = /^\s*(?:%%sql[^\n]*\n|%sql |(%%(?:bash|sh)\n|!))/.exec(code);
  if (magic?.[1]) return sqlInCommand(code.slice(magic[0].length), dialect, files, depth + 1);
  if (magic) return { sql: code.slice(magic[0].length), indirect: false };

  const { skeleton, strings } = withoutStrings(code);
  const textOf = (marks: string): string => (marks.match(/\d+/g) ?? []).map((mark) => strings[Number(mark)]).join('');
  const variables = new Map<string, string>();
  const assignments = [...skeleton.matchAll(ASSIGNMENT)].reverse();
  const found: FoundSql[] = [];
  for (const { 1: marks, 2: variable = '', 3: operation, index } of skeleton.matchAll(RUNNER)) {
    while ((assignments.at(-1)?.index ?? index) < index) {
      const [, name = '', operator, value = '', next] = assignments.pop() ?? [];
      variables.set(name, operator === '+=' ? after(variables.get(name) ?? '', '+') : after(textOf(value), next));
    }
    const sql = after(marks ? textOf(marks) : (variables.get(variable) ?? ''), operation);
    if (looksLikeSql(sql)) found.push({ sql: sql.includes(HOLE) ? withParameters(sql) : sql });
  }
  if (found.length === 0 && DATABASE_CALL.test(skeleton)) found.push({ unseenSql: true });
  const all = joinFound(found);
  return all && { ...all, dialect: ENGINES.exec(skeleton)?.slice(1).find(Boolean) };
}

export function joinFound(found: readonly FoundSql[]): FoundSql | undefined {
  if (found.length <= 1) return found[0];
  const sql = found.flatMap((each) => each.sql ?? []).join('\n;\n') || undefined;
  return { sql, dialect: found.at(-1)?.dialect, unseenSql: sql === undefined, indirect: true };
}

/** A string after an operation on it. Text that is added makes it unreadable on purpose, since half a query is not the query. */
function after(text: string, operation = ''): string {
  if (operation.includes('format')) return text.replace(/\{\w*\}/g, HOLE);
  if (operation.includes('%')) return text.replace(/%(?:\(\w+\))?[sd]/g, HOLE);
  return operation === '' || text === '' || text.endsWith(BUILT) ? text : text + BUILT;
}

/** A value that the code does not show is a parameter, and so is a literal that holds one. */
function withParameters(sql: string): string {
  return sql.replace(/'[^']*'/g, (literal) => (literal.includes(HOLE) ? '?' : literal)).replaceAll(HOLE, '?');
}

/** Swaps each string for `§n§` and drops comments, so that patterns see only code. Templates take the constants set before them. */
function withoutStrings(code: string): { skeleton: string; strings: string[] } {
  const strings: string[] = [];
  const constants = new Map<string, string>();
  const pattern = new RegExp(STRING_OR_COMMENT);
  let skeleton = '';
  let at = 0;
  for (let match = pattern.exec(code); match; match = pattern.exec(code)) {
    const before = code.slice(at, match.index).replaceAll('§', '');
    const [prefix, quote] = [match[1]?.toLowerCase() ?? '', match[2] ?? match[3]];
    skeleton += before;
    at = pattern.lastIndex;
    if (quote === undefined) continue;
    const start = at;
    while (at < code.length && !code.startsWith(quote, at)) at += code[at] === '\\' ? 2 : 1;
    let text = prefix.includes('r') ? code.slice(start, at) : unescaped(code.slice(start, at));
    at += quote.length;
    pattern.lastIndex = at;
    if (prefix.includes('f') || quote === '`')
      text = text.replace(/\$?\{([^{}]*)\}/g, (_, name: string) => constants.get(name) ?? HOLE);
    const name = /(?:^|\n)\s*(?:const |let )?(\w+) ?= ?$/.exec(before.slice(-80))?.[1];
    if (name && text.length <= 200 && /^[ \t;]*(?:[\r\n#]|$)/.test(code.slice(at, at + 20))) constants.set(name, text);
    else if (name) constants.delete(name);
    skeleton += `§${strings.push(text) - 1}§`;
  }
  return { skeleton: skeleton + code.slice(at).replaceAll('§', ''), strings };
}

import type { TableName } from './facts.js';
import { TextCache } from './text-cache.js';
import { identifierOf, type Token } from './tokens.js';
import { ownText } from './vocabulary.js';

const parsed = new TextCache<TableName>(200_000);
const wildcards = new TextCache<RegExp>(50_000);

/** The parts of a dotted name as a contract writes it, lower-cased and unquoted. */
export function parseName(text: string): TableName {
  return parsed.get(text, partsOf);
}

function partsOf(text: string): TableName {
  // An empty pair of brackets stands for an array's elements.
  const unquoted = text.replace(/["`]|\[(?!\])|(?<!\[)\]/g, '').toLowerCase();
  return unquoted
    .split('.')
    .map((part) => ownText(part.trim()))
    .filter((part) => part !== '');
}

export function formatName(name: TableName): string {
  return name.length === 2 ? `${name[0]}.${name[1]}` : name.join('.');
}

export function distinctTables(names: readonly TableName[]): readonly TableName[] {
  if (names.length < 2 || (names.length === 2 && !sameTable(names[0] as TableName, names[1] as TableName))) return names;
  return [...new Map(names.map((name) => [formatName(name), name])).values()];
}

/** The dotted name that starts at a token, and the position after it. */
export function nameAt(tokens: readonly Token[], start: number): { name: TableName; end: number } {
  let text = '';
  let end = start;
  for (let token = tokens[end]; token; token = tokens[++end]) {
    const isPart = token.kind === 'word' || token.kind === 'name' || token.kind === 'string';
    const joins = token.text === '.' || (token.text === '-' && tokens[end - 1]?.end === token.start);
    const awaitsPart = text === '' || text.endsWith('.') || text.endsWith('-');
    if (!(joins ? text !== '' : awaitsPart && (isPart || token.kind === 'number'))) break;
    text += isPart ? identifierOf(token) : token.text;
  }
  return { name: parseName(text), end };
}

/** Whether two names can be one table's: the shorter is a whole-part suffix of the longer. */
export function sameTable(a: TableName, b: TableName): boolean {
  const shared = Math.min(a.length, b.length);
  for (let back = 1; back <= shared; back++) if (a[a.length - back] !== b[b.length - back]) return false;
  return shared > 0;
}

/**
 * Whether a table matches a contract's name or pattern. A pattern with `*` matches only a name that spells out its
 * literal parts, so `orders` is not `scratch.*`.
 */
export function matchesTable(pattern: string, table: TableName): boolean {
  const parts = parseName(pattern);
  if (!pattern.includes('*')) return sameTable(parts, table) || coversShard(table, parts);
  // `raw.*` also covers every schema of a database named raw.
  return spells(table, parts, 0) || (parts.length === 2 && parts[1] === '*' && table.length === 3 && spells(table, parts, 1));
}

function spells(table: TableName, parts: TableName, skipped: number): boolean {
  const first = table.length - skipped - parts.length;
  return parts.every((part, at) => (first + at < 0 ? part === '*' : matchesPart(part, table[first + at] as string)));
}

/** BigQuery's `events_*` reads `events_20260901`. */
function coversShard(table: TableName, parts: TableName): boolean {
  const [written, wanted] = [table.at(-1), parts.at(-1)];
  if (!written?.endsWith('*') || !wanted?.startsWith(written.slice(0, -1))) return false;
  return sameTable([...table.slice(0, -1), wanted], parts);
}

function matchesPart(pattern: string, part: string): boolean {
  if (pattern === '*') return true;
  if (!pattern.includes('*')) return pattern === part;
  const source = (): string => pattern.replace(/[\\^$.|?+()[\]{}]/g, '\\$&').replace(/\*+/g, '.*');
  return wildcards.get(pattern, () => new RegExp(`^${source()}$`, 's')).test(part);
}

/** A contract's `column` or `table.column`. */
export function parseColumn(text: string): { readonly table?: TableName; readonly column: string } {
  const parts = parseName(text);
  return { table: parts.length > 1 ? parts.slice(0, -1) : undefined, column: parts.at(-1) ?? '' };
}

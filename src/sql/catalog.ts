import type { TableName } from './facts.js';
import { nameAt } from './names.js';
import type { Token } from './tokens.js';
import { CATALOG_SCHEMAS, CATALOG_TABLES, wordSet } from './traits.js';

const SYSTEM_TABLES = wordSet('tables columns databases parts functions dictionaries');

/** Whether every table that a query names describes the schema. */
export function readsOnlyCatalog(tokens: readonly Token[]): boolean {
  const ctes = new Set<string>();
  let catalog = false;
  let listed = -1;
  for (let at = 0; at < tokens.length; at++) {
    const text = tokens[at]?.text;
    if (text === 'as' && tokens[at + 1]?.text === '(') ctes.add(nameAt(tokens, at - 1).name.join('.'));
    if (text !== 'from' && text !== 'join' && !(text === ',' && at <= listed)) continue;
    const { name, end } = nameAt(tokens, at + 1);
    // A comma after a table, or after its alias, brings another table.
    listed = end + (tokens[end]?.text === 'as' ? 2 : 1);
    if (name.length === 0 || ctes.has(name.join('.'))) continue;
    if (!isCatalog(name)) return false;
    catalog = true;
  }
  return catalog;
}

function isCatalog(name: TableName): boolean {
  const table = name.at(-1) ?? '';
  if (name.at(-2) === 'system') return SYSTEM_TABLES.has(table);
  return name.slice(0, -1).some((part) => CATALOG_SCHEMAS.has(part)) || CATALOG_TABLES.test(table);
}

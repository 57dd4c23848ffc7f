import { dialectOf } from './dialects.js';
import type { TableName } from './facts.js';
import { nameAt } from './names.js';
import type { Statement } from './statements.js';

const SCHEMA_SETTINGS = new Set(['search_path', 'schema', 'current_schema', '@@dataset_id']);
const NOT_SCHEMAS = new Set(['warehouse', 'role', 'secondary', 'catalog']);
/** In these a bare `USE x` picks a database, whose schema stays open. */
const DATABASE_FIRST = new Set(['snowflake', 'tsql']);

/** The schema through which bare names resolve once a statement has run; empty when it is not known. */
export function schemaAfter({ verb, tokens, kind }: Statement, dialect: string, schema: TableName): TableName {
  if (kind !== 'session') return schema;
  if (verb === 'use') {
    const keyword = tokens.length > 2 && tokens[2]?.text !== '.' ? tokens[1]?.text : undefined;
    if (keyword && NOT_SCHEMAS.has(keyword)) return schema;
    const { name } = nameAt(tokens, keyword ? 2 : 1);
    return name.length === 1 && keyword !== 'schema' && DATABASE_FIRST.has(dialectOf(dialect).family) ? [] : name;
  }
  const at = tokens.findIndex(({ text }) => SCHEMA_SETTINGS.has(text));
  if (at < 0 || (verb !== 'set' && verb !== 'alter')) return schema;
  const { name, end } = nameAt(tokens, at + (['=', 'to'].includes(tokens[at + 1]?.text ?? '') ? 2 : 1));
  // A search path of several schemas leaves open which one holds a table.
  const others = tokens.slice(end).filter(({ text }) => text !== ',' && text !== 'public');
  return others.length > 0 || name.some((part) => part.includes(',')) ? [] : name;
}

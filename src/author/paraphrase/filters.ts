import type { Language } from '../../core/words.js';
import { identifierOf, tokenize, unquote } from '../../sql/tokens.js';
import { spoken, type Terms } from './terms.js';

const RELATIONS = {
  '=': { en: 'is', zh: '为' },
  '<>': { en: 'is not', zh: '不是' },
  '>': { en: 'is over', zh: '大于' },
  '>=': { en: 'is at least', zh: '不低于' },
  '<': { en: 'is under', zh: '小于' },
  '<=': { en: 'is at most', zh: '不超过' },
} as const;

/** A filter that is simple enough to say in words. A flag, such as `not is_test`, has no values. */
export interface PlainFilter {
  readonly column: string;
  readonly relation: keyof typeof RELATIONS;
  readonly values: readonly string[];
}

/** Reads one column held against literals. Anything else is undefined, and is quoted as SQL. */
export function readFilter(sql: string): PlainFilter | undefined {
  const tokens = tokenize(sql, 'duckdb');
  const negated = tokens[0]?.text === 'not';
  const [name, ...rest] = tokens.slice((negated ? 1 : 0) + (tokens[negated ? 2 : 1]?.text === '.' ? 2 : 0));
  if (name?.kind !== 'word' && name?.kind !== 'name') return undefined;
  const column = identifierOf(name);
  const shape = rest.map(({ kind, text }) => (kind === 'string' || kind === 'number' ? '?' : text)).join(' ');
  const values = rest.flatMap(({ kind, text }) => (kind === 'string' ? unquote(text) : kind === 'number' ? text : []));

  const truth =
    /^(?:=|is) (true|false)$/.exec(shape)?.[1] ??
    (/^(?:is|has)_/.test(column) && shape === '= ?' ? { 0: 'false', 1: 'true' }[values[0] ?? ''] : undefined);
  if (shape === '' || truth) return { column, relation: negated !== (truth === 'false') ? '<>' : '=', values: [] };
  if (negated) return undefined;
  if (/^(?:not )?in \( \?(?: , \?)* \)$/.test(shape)) return { column, relation: shape.startsWith('not') ? '<>' : '=', values };
  const operator = /^(\S+) \?$/.exec(shape)?.[1]?.replace('!=', '<>') ?? '';
  return Object.hasOwn(RELATIONS, operator) ? { column, relation: operator as PlainFilter['relation'], values } : undefined;
}

export function sayFilter(sql: string, language: Language, terms: Terms): string {
  const filter = readFilter(sql);
  const zh = language === 'zh';
  if (!filter) return zh ? `只算满足 ${sql} 的数据` : `where ${sql}`;
  const column = spoken(filter.column, language, terms);
  if (filter.values.length === 0) {
    if (filter.relation === '<>') return zh ? `不含${column}数据` : `excluding ${column} records`;
    return zh ? `只算${column}数据` : `counting only ${column} records`;
  }
  const values = filter.values.map((value) => (zh ? spoken(value, language, terms) : value));
  const relation = RELATIONS[filter.relation][language];
  return zh ? `只算${column}${relation}${values.join('或')}的` : `where ${column} ${relation} ${values.join(' or ')}`;
}

import { splitStatements } from './statements.js';
import { nesting, type Token, unquote } from './tokens.js';

const LIST_ENDS = new Set(['from', 'into', 'where', 'union', 'intersect', 'except', 'order', 'limit', 'having']);
const NOT_ALIASES = new Set(['end', 'null', 'true', 'false']);

/**
 * The names of the last query's columns as written, for a result that was printed with no header.
 * A column with no name has ''. Undefined when the text does not settle them, as with `*`.
 */
export function selectNames(sql: string, dialect: string): string[] | undefined {
  const query = splitStatements(sql, dialect).findLast(({ kind }) => kind === 'query' || kind === 'lookup');
  const items = query ? selectItems(query.tokens) : [];
  if (items.length === 0 || items.some(isStar)) return undefined;
  return items.map((item) => {
    const [before, last] = [item.at(-2), item.at(-1)];
    if (!last || NOT_ALIASES.has(last.text)) return '';
    const standsAlone = before === undefined || before.kind !== 'symbol' || before.text === '.' || before.text === ')';
    if (last.kind === 'word') return standsAlone ? sql.slice(last.start, last.end) : '';
    return (last.kind === 'name' && standsAlone) || (last.kind === 'string' && before?.text === 'as') ? unquote(last.text) : '';
  });
}

/** The tokens of each item in the outermost select list. */
export function selectItems(tokens: readonly Token[]): Token[][] {
  const items: Token[][] = [];
  let depth = 0;
  for (const [at, token] of tokens.entries()) {
    const outermost = depth === 0;
    depth += nesting(token) + Number(token.text === '[') - Number(token.text === ']');
    if (outermost && items.length > 0 && LIST_ENDS.has(token.text) && tokens[at - 1]?.text !== 'distinct') break;
    if (outermost && token.text === (items.length === 0 ? 'select' : ',')) items.push([]);
    else items.at(-1)?.push(token);
  }
  return items.filter((item) => item.length > 0);
}

function isStar(item: readonly Token[]): boolean {
  return item.some(
    ({ text }, at) =>
      text === '*' && (at === 0 || at === item.length - 1 || ['.', 'distinct'].includes(item[at - 1]?.text ?? '')),
  );
}

import { type Statement, splitStatements } from './statements.js';
import { identifierOf, nesting, type Token } from './tokens.js';

/** A session variable, and the query in `set x = (select …)` that gives it its value. */
export interface Assignment {
  readonly name: string;
  readonly query: Statement;
}

function variableOf(token: Token): string {
  return token.kind === 'string' ? identifierOf(token) : token.text.replace(/^[$@]/, '').toLowerCase();
}

export function assignmentIn({ verb, tokens, text, start }: Statement, dialect: string): Assignment | undefined {
  if (verb !== 'set' && verb !== 'declare') return undefined;
  const named = tokens.slice(1).find(({ text: word }) => word !== 'variable' && word !== 'var' && word !== '(');
  const open = tokens.findIndex(({ text: word }, at) => word === '(' && /^(?:select|with)$/.test(tokens[at + 1]?.text ?? ''));
  if (!named || open < 0) return undefined;
  let depth = 0;
  const close = tokens.slice(open).find((token) => {
    depth += nesting(token);
    return depth === 0;
  });
  const [query] = splitStatements(text.slice((tokens[open]?.end ?? 0) - start, close && close.start - start), dialect);
  return query?.kind === 'query' ? { name: variableOf(named), query } : undefined;
}

/** The names by which a statement may refer to variables. */
export function variablesIn({ tokens }: Statement): Set<string> {
  return new Set(tokens.map(variableOf));
}

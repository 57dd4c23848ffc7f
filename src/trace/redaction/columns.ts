import { nesting, type Token, unquote } from '../../sql/tokens.js';
import { foldName } from '../../table/column-names.js';

const COMPARISONS = new Set(['=', '==', '<>', '!=', 'in', 'like', 'ilike']);
/** What these give is no value of the column. */
const MEASURES = /^(?:count\w*|approx_count_distinct|uniq\w*|length|len|sum|avg|over|filter|exists)$/;
const ITEM_STARTS = new Set([',', 'select', 'distinct', 'from', 'join', 'with']);
const ITEM_ENDS = new Set([',', 'from']);

/** The names of columns, matched without regard to case, spacing or the table before them. */
export class ColumnNames {
  readonly #names: ReadonlySet<string>;

  constructor(private readonly written: readonly string[]) {
    this.#names = new Set(written.map(bare));
  }

  get isEmpty(): boolean {
    return this.#names.size === 0;
  }

  get first(): string {
    return this.written[0] ?? '';
  }

  /** `max(email)` holds emails too. */
  has(name: string): boolean {
    if (this.isEmpty || name === '' || name.length > 200) return false;
    return this.#names.has(bare(name.replace(/^(?:max|min|lower|upper|trim|any_value|first|last)\((.*)\)$/i, '$1')));
  }

  with(names: readonly string[]): ColumnNames {
    return names.length === 0 ? this : new ColumnNames([...this.written, ...names]);
  }
}

function bare(name: string): string {
  return foldName(name.slice(name.lastIndexOf('.') + 1));
}

function nameIn(token: Token | undefined): string {
  return token?.kind === 'name' ? unquote(token.text) : token?.kind === 'word' ? token.text : '';
}

/** Whether the tokens of an expression pass on values of these columns. */
export function passesOn(item: readonly Token[], columns: ColumnNames): boolean {
  // A condition in a CASE tests the column and gives something else.
  let tests = false;
  return (
    !item.some((token, at) => MEASURES.test(token.text) && item[at + 1]?.text === '(') &&
    item.some((token) => {
      if (token.text === 'when' || token.text === 'then') tests = token.text === 'when';
      return !tests && columns.has(nameIn(token));
    })
  );
}

/** The aliases that a query gives to these columns, at any depth. */
export function aliasesOf(tokens: readonly Token[], known: ColumnNames): string[] {
  const aliases: string[] = [];
  const starts = [0];
  for (const [at, token] of tokens.entries()) {
    if (nesting(token) > 0) starts.push(at + 1);
    else if (nesting(token) < 0 && starts.length > 1) starts.pop();
    else if (ITEM_STARTS.has(token.text)) {
      const item = ITEM_ENDS.has(token.text) ? tokens.slice(Math.max(starts.at(-1) ?? 0, at - 200), at) : [];
      const [before, alias] = [item.at(-2), nameIn(item.at(-1))];
      const isAliased =
        before !== undefined && alias !== '' && alias !== 'end' && (before.kind !== 'symbol' || before.text === ')');
      const isSelected = !item.some(({ text }) => text === 'where' || text === 'on' || text === 'by');
      if (isAliased && isSelected && passesOn(item.slice(0, -1), known.with(aliases)) && !aliases.includes(alias))
        aliases.push(alias);
      starts[starts.length - 1] = at + 1;
    }
  }
  return aliases;
}

/** The literals that these columns are tested against for equality. A bound such as `> 100` is none of their values. */
export function comparedLiterals(all: readonly Token[], columns: ColumnNames): Set<Token> {
  const tokens = all.filter(({ kind, text }) => kind !== 'comment' && text !== 'not');
  const isLiteral = (token: Token | undefined): token is Token => token?.kind === 'string' || token?.kind === 'number';
  const found = new Set<Token>();
  for (const [at, token] of tokens.entries()) {
    if (!COMPARISONS.has(token.text)) continue;
    const wrapped =
      tokens[at - 1]?.text === ')' &&
      /^(?:lower|upper|trim)$/.test(tokens[tokens[at - 3]?.text === '.' ? at - 6 : at - 4]?.text ?? '');
    const left = tokens[wrapped ? at - 2 : at - 1];
    if (isLiteral(left) && columns.has(nameIn(tokens[tokens[at + 2]?.text === '.' ? at + 3 : at + 1]))) found.add(left);
    if (!columns.has(nameIn(left))) continue;
    const isList = token.text === 'in';
    for (let next = isList ? at + 2 : at + 1; ; next += 2) {
      const literal = tokens[next];
      if (isLiteral(literal)) found.add(literal);
      if (!isList || !isLiteral(literal) || tokens[next + 1]?.text !== ',') break;
    }
  }
  return found;
}

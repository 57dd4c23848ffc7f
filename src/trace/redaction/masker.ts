import { Decimal } from '../../core/decimal.js';
import { isJsonObject, type Json, stringifyJson, tryParseJson } from '../../core/json.js';
import type { Cell, Table } from '../../core/table.js';
import { looksLikeSql } from '../../sql/statements.js';
import { tokenize, unquote } from '../../sql/tokens.js';
import { type ColumnNames, comparedLiterals } from './columns.js';
import { type KnownValues, swapValues } from './known-values.js';
import { SECRET_MASK } from './secrets.js';
import { TOKEN, tokenOf } from './tokens.js';

export interface MaskRules {
  readonly secrets?: RegExp;
  readonly key: string;
  readonly patterns: readonly RegExp[];
  readonly columns: ColumnNames;
  readonly values: readonly KnownValues[];
  readonly dialect: string;
}

/** A whole number this long does not equal a private one by chance. */
const ID_DIGITS = 7;

/** Applies the rules to each kind of value. Where nothing is masked, it gives back the very same value. */
export class Masker {
  constructor(readonly rules: MaskRules) {}

  /** There is more to mask than secrets. */
  get swaps(): boolean {
    return !this.rules.columns.isEmpty || this.rules.patterns.length > 0;
  }

  secrets(text: string): string {
    return this.rules.secrets ? text.replace(this.rules.secrets, SECRET_MASK) : text;
  }

  token(value: string): string {
    return tokenOf(value, this.rules.key);
  }

  text(text: string): string {
    return this.#patterns(swapValues(this.secrets(text), this.rules.values, this.rules.key));
  }

  /** Only literals and comments are swapped, and stay what they were, so that the SQL means the same of the tokens. */
  sql(written: string): string {
    const sql = this.secrets(written);
    if (!this.swaps) return sql;
    const tokens = tokenize(sql, this.rules.dialect);
    const compared = comparedLiterals(tokens, this.rules.columns);
    let masked = '';
    let done = 0;
    for (const token of tokens) {
      const source = sql.slice(token.start, token.end);
      let swapped = source;
      if (compared.has(token))
        swapped = `'${(token.kind === 'number' ? source : unquote(source)).replace(/^(%?)(.*?)(%?)$/s, (_, a, value, b) => a + this.token(value) + b)}'`;
      else if (token.kind === 'number')
        swapped = this.#patterns(source) === source || source.includes('.') ? source : `'${this.token(source)}'`;
      else if (token.kind === 'name') swapped = this.#patterns(source);
      else if (token.kind !== 'word' && token.kind !== 'symbol') swapped = this.text(source);
      masked += sql.slice(done, token.start) + swapped;
      done = token.end;
    }
    return masked + sql.slice(done);
  }

  cell(cell: Cell, column = ''): Cell {
    if (cell === null || typeof cell === 'boolean') return cell;
    const text = String(cell);
    if (this.rules.columns.has(column)) return this.token(text);
    // A pattern for a phone number would match the digits of a long fraction, and a short id would match an amount.
    const isWhole = /^-?\d+$/.test(text);
    const isFigure = isWhole ? text.length < ID_DIGITS : Decimal.parse(text) !== undefined;
    const masked = !isFigure ? this.text(text) : isWhole ? this.#patterns(this.secrets(text)) : text;
    return masked === text ? cell : masked;
  }

  table(table: Table): Table {
    const columns = sameIfUnchanged(table.columns, (name) => this.text(name));
    const rows = sameIfUnchanged(table.rows, (row) => sameIfUnchanged(row, (cell, at) => this.cell(cell, table.columns[at])));
    return columns === table.columns && rows === table.rows ? table : { ...table, columns, rows };
  }

  /** `key` is the name that the value has in its object. */
  json(value: Json, key = ''): Json {
    if (Array.isArray(value)) return sameIfUnchanged(value as readonly Json[], (item) => this.json(item, key));
    if (isJsonObject(value)) {
      const entries = Object.entries(value);
      const masked = sameIfUnchanged(entries, (entry) => {
        const [name, field] = [this.text(entry[0]), entry[1] === undefined ? undefined : this.json(entry[1], entry[0])];
        return name === entry[0] && field === entry[1] ? entry : ([name, field] as typeof entry);
      });
      return masked === entries ? value : Object.fromEntries(masked);
    }
    if (typeof value === 'string' && !this.rules.columns.has(key)) return this.#string(value);
    const isNumber = typeof value === 'number';
    if (isNumber && !this.swaps) return value;
    const masked = this.cell(isNumber ? Decimal.of(value) : (value as Cell), key);
    return isNumber && masked instanceof Decimal ? value : masked;
  }

  #string(text: string): string {
    if (!this.swaps) return this.secrets(text);
    const inner = /^\s*[[{]/.test(text) ? tryParseJson(text) : undefined;
    if (inner === undefined) return looksLikeSql(text) ? this.sql(text) : this.text(text);
    const masked = this.json(inner);
    return masked === inner ? text : stringifyJson(masked);
  }

  #patterns(text: string): string {
    const outsideTokens = (whole: string, pattern: RegExp): string =>
      whole
        .split(TOKEN)
        .map((piece, at) => (at % 2 === 1 ? piece : piece.replace(pattern, (found) => this.token(found))))
        .join('');
    return this.rules.patterns.reduce(outsideTokens, text);
  }
}

function sameIfUnchanged<T>(list: readonly T[], change: (item: T, at: number) => T): readonly T[] {
  const changed = list.map(change);
  return changed.every((item, at) => item === list[at]) ? list : changed;
}

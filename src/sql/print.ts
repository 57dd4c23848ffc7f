import { dialectOf } from './dialects.js';
import type { Aggregate, Call, Column, Expr, Windowed } from './expr.js';
import { RESERVED } from './traits.js';

export interface PrintOptions {
  /** Decides how names and strings are quoted. The default is standard SQL. */
  readonly dialect?: string;
  /** The qualifier to write before a column, if any. */
  readonly tableOf?: (column: Column) => string | undefined;
  /** Parts past this many are written as `…`. */
  readonly maxNodes?: number;
}

const PRECEDENCE: ReadonlyMap<string, number> = new Map(
  [
    ['or'],
    ['and'],
    ['not'],
    ['=', '<>', '<', '<=', '>', '>=', '<=>', 'in', 'between', 'like', 'ilike', 'is-null', 'is-true', 'is-false'],
    ['||'],
    ['+', '-'],
    ['*', '/', '%', 'div'],
    ['neg', 'at-time-zone'],
  ].flatMap((names, level) => names.map((name): [string, number] => [name, level + 1])),
);
const SPELLINGS = new Map(Object.entries({ '<=>': 'is not distinct from', 'at-time-zone': 'at time zone' }));
const BARE_CALLS = new Set(['current_date', 'current_timestamp', 'localtimestamp']);

/** An expression as SQL, on one line. With the same dialect, `lowerExpression` reads it back unless it holds `…` or `<opaque>` parts. */
export function printExpr(expr: Expr, options: PrintOptions = {}): string {
  return new Printer(options).print(expr, 0);
}

/** A name, quoted only where it must be. */
export function printName(name: string, dialect = 'generic'): string {
  if ((/^[a-z_]\w*$/.test(name) || /^[\p{L}_][\p{L}\p{N}_]*$/u.test(name)) && !RESERVED.has(name)) return name;
  const quote = dialectOf(dialect).doubleQuotedStrings ? '`' : '"';
  return quote + name.replaceAll(quote, quote + quote) + quote;
}

class Printer {
  readonly #options: PrintOptions;
  #left: number;

  constructor(options: PrintOptions) {
    this.#options = options;
    this.#left = options.maxNodes ?? 120;
  }

  print(expr: Expr, outerLevel: number): string {
    if (this.#left-- <= 0) return '…';
    switch (expr.kind) {
      case 'column': {
        const table = this.#options.tableOf?.(expr) ?? expr.table?.join('.');
        return (table ? `${table}.` : '') + (expr.name === '*' ? '*' : printName(expr.name, this.#options.dialect));
      }
      case 'literal':
        return expr.type === 'string' ? this.#string(expr.text) : expr.text;
      case 'cast':
        if (expr.arg.kind === 'literal' && expr.arg.type === 'string' && ['date', 'timestamp'].includes(expr.to))
          return `${expr.to} ${this.print(expr.arg, 0)}`;
        return `cast(${this.print(expr.arg, 0)} as ${expr.to}${expr.length === undefined ? '' : `(${expr.length})`})`;
      case 'interval':
        return `interval ${this.print(expr.amount, 9)}${expr.unit ? ` ${expr.unit}` : ''}`;
      case 'call': {
        const level = PRECEDENCE.get(expr.name);
        if (level === undefined) return this.#function(expr);
        const text = this.#operator(expr, level);
        return level < outerLevel ? `(${text})` : text;
      }
      case 'case': {
        const branches = expr.branches.map(({ when, value }) => `when ${this.print(when, 0)} then ${this.print(value, 0)}`);
        const isNull = expr.otherwise.kind === 'literal' && expr.otherwise.type === 'null';
        return `case ${branches.join(' ')}${isNull ? '' : ` else ${this.print(expr.otherwise, 0)}`} end`;
      }
      case 'aggregate':
        return this.#aggregate(expr) + (expr.filter ? ` filter (where ${this.print(expr.filter, 0)})` : '');
      case 'windowed': {
        const partition = expr.partition.length > 0 ? `partition by ${this.#list(expr.partition)}` : '';
        const order =
          expr.order.length > 0
            ? `order by ${expr.order.map((key, at) => this.print(key, 0) + (at === 0 && expr.descending ? ' desc' : '')).join(', ')}`
            : '';
        return `${this.#aggregate(expr)} over (${`${partition} ${order}`.trim()})`;
      }
      case 'one-of': {
        const branches = [...new Set(expr.branches.slice(0, 20).map((branch) => this.print(branch, outerLevel)))];
        return branches.length === 1 ? (branches[0] ?? '') : `<one of ${branches.join(', ')}>`;
      }
      case 'subquery':
        return `(select ${this.print(expr.value, 0)} …)`;
      case 'opaque':
        return `<${expr.what}>`;
    }
  }

  #list(items: readonly Expr[], from = 0, level = 0, separator = ', '): string {
    const shown = Math.min(items.length, from + Math.max(this.#left, 0) + 1);
    let text = '';
    for (let at = from; at < shown; at++) text += (at > from ? separator : '') + this.print(items[at] as Expr, level);
    return text;
  }

  #string(text: string): string {
    if (!/['\\\n]/.test(text)) return `'${text}'`;
    const { backslashEscapes, family } = dialectOf(this.#options.dialect ?? 'generic');
    const escaped = backslashEscapes ? text.replaceAll('\\', '\\\\').replaceAll('\n', '\\n') : text;
    return `'${escaped.replaceAll("'", family === 'bigquery' ? "\\'" : "''")}'`;
  }

  #aggregate({ name, args, distinct }: Aggregate | Windowed): string {
    return `${name}(${distinct ? 'distinct ' : ''}${args.length === 0 && name === 'count' ? '*' : this.#list(args)})`;
  }

  #function({ name, args }: Call): string {
    const [first, second] = args;
    if (BARE_CALLS.has(name) && !first) return name;
    if (name === 'extract' && first?.kind === 'literal' && second) return `extract(${first.text} from ${this.print(second, 0)})`;
    if (name === 'exists' && first) return `exists ${this.print(first, 0)}`;
    if (name === 'subscript' && first && second) return `${this.print(first, 9)}[${this.print(second, 0)}]`;
    if (name === 'array') return `${this.#options.dialect === 'snowflake' ? '' : 'array'}[${this.#list(args)}]`;
    return `${name === 'tuple' ? '' : name}(${this.#list(args)})`;
  }

  #operator({ name, args }: Call, level: number, not = ''): string {
    const first = args[0];
    if (!first) return name;
    if (name === 'not') {
      const inline = first.kind === 'call' && /^(?:in|between|i?like|is-\w+)$/.test(first.name);
      return inline ? this.#operator(first, level + 1, 'not ') : `not ${this.print(first, 5)}`;
    }
    if (name === 'neg') return `-${this.print(first, 9)}`;
    const left = this.print(first, level === 4 ? 5 : level);
    if (name.startsWith('is-')) return `${left} is ${not}${name.slice(3)}`;
    if (name === 'in')
      return `${left} ${not}in ${args[1]?.kind === 'subquery' ? this.#list(args, 1) : `(${this.#list(args, 1)})`}`;
    if (args.length === 1) return left;
    const word = SPELLINGS.get(name) ?? name;
    return `${left} ${not}${word} ${this.#list(args, 1, level + 1, name === 'between' ? ' and ' : ` ${word} `)}`;
  }
}

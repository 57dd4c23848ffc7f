import type { Expr } from './expr.js';

/** An expression that outlives many memoised functions, as a contract's does, forgets their results past this many. */
const MAX_NOTES = 48;

/** Its constructor gives back the object that it is passed, so that a subclass adds its private fields to that object. */
const Host = function (this: unknown, host: object): object {
  return host;
} as unknown as new (
  host: object,
) => object;

/**
 * Results that are kept on an expression itself, where copying, comparing and printing it do not see them.
 * A WeakMap would do the same, but one whose keys die young is several times as dear, and slows every collection.
 */
class Noted extends Host {
  /** A function's number, then its result, and so on. */
  readonly #notes: unknown[] = [];

  static notesOf(expr: object): unknown[] {
    return (#notes in expr ? expr : new Noted(expr)).#notes;
  }
}

let functions = 0;

/** Wraps a function so that it is worked out once for each expression, or other object. A result lives as long as its object. */
export function memoized<T, Key extends object = Expr>(compute: (expr: Key) => T): (expr: Key) => T {
  const id = functions++;
  return (expr) => {
    const notes = Noted.notesOf(expr);
    for (let at = 0; at < notes.length; at += 2) if (notes[at] === id) return notes[at + 1] as T;
    const result = compute(expr);
    if (notes.length >= 2 * MAX_NOTES) notes.length = 0;
    notes.push(id, result);
    return result;
  };
}

/** The same for a function that serves one piece of work: its results, and their expressions, live as long as it does. */
export function memoizedBriefly<T>(compute: (expr: Expr) => T): (expr: Expr) => T {
  let results: Map<Expr, T> | undefined;
  return (expr) => {
    results ??= new Map();
    const known = results.get(expr);
    if (known !== undefined || results.has(expr)) return known as T;
    const result = compute(expr);
    results.set(expr, result);
    return result;
  };
}

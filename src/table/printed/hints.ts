/**
 * What a tool's output is known to be.
 * - `rows`: a query's result, however it is spelled; nothing at all is no rows.
 * - `reply`: a database's reply to something else.
 * - `figures`: unknown, and a table only if it has numbers in it.
 * - `print`: whatever a program printed, and a table only if that is all of it.
 * - `text`: never a table.
 */
export type Expected = 'rows' | 'reply' | 'figures' | 'print' | 'text';

export interface Hints {
  readonly expected: Expected;
  /** A database's own client printed it, and so added no words. */
  readonly fromClient?: boolean;
  /** The names in the query's select list. */
  readonly names?: () => readonly string[] | undefined;
}

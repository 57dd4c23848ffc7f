/** A tool call that a scripted agent really makes against the warehouse. */
export type ScriptedStep =
  | { readonly tool: 'describe_table'; readonly input: { readonly table: string } }
  | { readonly tool: 'run_sql'; readonly sql: string };

/** What a scripted agent says. `{column:format}` is a cell of its last result: the first row's in `lead`, and every row's in `each`. */
export interface Wording {
  readonly lead: string;
  readonly each?: string;
  readonly close?: string;
  /** Said in place of the rest when there are no rows. */
  readonly empty?: string;
}

/** One way of answering a question. It holds no figure: those come from running the steps. */
export interface Play {
  readonly steps: readonly ScriptedStep[];
  readonly say: Wording;
  /** The first figure is stated as this multiple of what the query gave. */
  readonly misquote?: number;
  /** The faults planted in it. */
  readonly faults: readonly string[];
}

/** By agent and then by question's text, the plays that it takes in turn each time that it is asked. */
export type Script = Readonly<Record<string, Readonly<Record<string, readonly Play[]>>>>;

export function runSql(sql: string): ScriptedStep {
  return { tool: 'run_sql', sql };
}

export function describeTable(table: string): ScriptedStep {
  return { tool: 'describe_table', input: { table } };
}

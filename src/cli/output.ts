import { stripVTControlCharacters } from 'node:util';
import { printable } from '../report/printable.js';

export const EXIT = { ok: 0, failed: 1, badInput: 2, undecided: 3 } as const;
export type ExitStatus = (typeof EXIT)[keyof typeof EXIT];

/** Bad input outranks a failure, and a failure outranks "cannot tell". */
export function worstStatus(...statuses: readonly ExitStatus[]): ExitStatus {
  return [EXIT.badInput, EXIT.failed, EXIT.undecided].find((status) => statuses.includes(status)) ?? EXIT.ok;
}

/** Users' text with nothing left in it that a terminal would obey. */
export function inert(text: string): string {
  return printable(stripVTControlCharacters(text));
}

export function print(text: string): void {
  process.stdout.write(`${inert(text)}\n`);
}

export function warn(text: string): void {
  process.stderr.write(`${inert(text)}\n`);
}

/** Prints a command's result: as one JSON document under `--json`, and in words otherwise. */
export async function printResult(json: boolean | undefined, result: unknown, words: () => string): Promise<void> {
  if (!json) return print(words());
  const { stringifyJson } = await import('../core/json.js');
  process.stdout.write(`${stringifyJson(result, 2)}\n`);
}

/** A place in a user's file. Lines count from 1. */
export interface Place {
  readonly file?: string;
  readonly line?: number;
}

/** One thing wrong with the input: where it is, its cause and what to do about it. */
export interface Problem extends Place {
  readonly message: string;
  readonly fix?: string;
}

export function formatProblem({ file, line, message, fix }: Problem): string {
  const place = file === undefined ? '' : `${file}${line === undefined ? '' : `:${line}`}: `;
  return `${place}${message}${fix === undefined ? '' : `\n  ${fix}`}`;
}

/** Bad input or usage, with every problem that was found. The CLI prints them and exits 2. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
  readonly problems: readonly Problem[];

  constructor(problems: Problem | readonly Problem[]) {
    const list: readonly Problem[] = 'message' in problems ? [problems] : problems;
    super(list.map(formatProblem).join('\n'));
    this.problems = list;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The work's result; or, if its input is bad, undefined after adding what is wrong to `problems`. */
export async function collectProblems<T>(problems: Problem[], work: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    for (const problem of error.problems) problems.push(problem);
    return undefined;
  }
}

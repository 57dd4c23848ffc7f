import type { Case } from '../../support/grader.js';

/** Rows for `testGrader` that differ only in the answer, which names them. */
export function answers<V extends 'yes' | 'partial' | 'no' | 'unknown'>(verdict: V, texts: string[], shared: Case = {}) {
  return texts.map((answer) => ({ name: `${verdict}: ${JSON.stringify(answer)}`, answer, verdict, ...shared }));
}

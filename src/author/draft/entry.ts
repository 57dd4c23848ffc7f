import type { Tags } from '../../core/rubric.js';

export interface DraftWindow {
  readonly column: string;
  readonly type?: 'timestamp';
  readonly periods: readonly string[];
}

export interface DraftResult {
  readonly sql: string;
  readonly key?: readonly string[];
  readonly order?: { readonly by: string; readonly direction: 'asc' | 'desc'; readonly top: number };
}

/** A contract as a suite spells it. */
export interface DraftContract {
  readonly sources?: { readonly required: readonly string[] };
  readonly window?: DraftWindow;
  readonly filters?: readonly string[];
  readonly grain?: readonly string[];
  readonly decomposition?: readonly { readonly name: string; readonly sql: string }[];
  readonly result?: DraftResult;
}

/** A question as a suite spells it. */
export interface DraftEntry {
  readonly id: string;
  readonly question: string;
  readonly tags?: Tags;
  readonly author: string;
  readonly origin: string;
  readonly contract?: DraftContract;
  readonly open_questions?: readonly string[];
  /** What the query does that no field of the contract checks. */
  readonly notes?: string;
}

const MAX_ID_LENGTH = 48;

/** An id made from some words, that no other entry has. It is added to `taken`. */
export function claimId(words: string, taken: Set<string>): string {
  const slug = words
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_]+/gu, '-')
    .replace(/^-|-$/g, '');
  const cut = [...slug].slice(0, MAX_ID_LENGTH).join('');
  const base = (cut === slug ? slug : cut.replace(/-[^-]*$/, '')) || 'question';
  let id = base;
  for (let suffix = 2; taken.has(id); suffix++) id = `${base}-${suffix}`;
  taken.add(id);
  return id;
}

export function unlessEmpty<T>(items: readonly T[]): readonly T[] | undefined {
  return items.length > 0 ? items : undefined;
}

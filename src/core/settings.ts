import { DEFAULT_LIMITS, type Limits } from './limits.js';

export type Tier = 'primary' | 'diagnostic';

/** Everything besides a trace and its contract that can change a grade. Plain data, so a run can store it. */
export interface Settings {
  readonly dialect: string;
  /** The dialect of each tool whose engine is not the suite's. */
  readonly toolDialects: Readonly<Record<string, string>>;
  readonly timezone: string;
  readonly defaultSchema?: string;
  readonly budgets: { readonly rounds: number; readonly schemaLookups: number };
  /** Graders that the suite moves to another tier or turns off. */
  readonly graders: Readonly<Record<string, Tier | 'off'>>;
  /** Absolute paths of modules whose default export is a grader, or a list of them. */
  readonly plugins: readonly string[];
  /** Words to add to the built-in lists, by the list's name. */
  readonly words: Readonly<Record<string, readonly string[]>>;
  /** The suite's own files and its references' exports, relative to the suite. A trial that reads one is invalid. */
  readonly privateFiles: readonly string[];
  /** The shares past which a batch is invalid. */
  readonly batch: { readonly maxInvalid: number; readonly maxEarlyRefusal: number; readonly minRealData: number };
  readonly limits: Limits;
}

export const DEFAULT_SETTINGS: Settings = {
  dialect: 'duckdb',
  toolDialects: {},
  timezone: 'UTC',
  budgets: { rounds: 15, schemaLookups: 5 },
  graders: {},
  plugins: [],
  words: {},
  privateFiles: [],
  batch: { maxInvalid: 0.1, maxEarlyRefusal: 0.5, minRealData: 0.25 },
  limits: DEFAULT_LIMITS,
};

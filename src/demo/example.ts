import type { Table } from '../core/table.js';
import type { Script } from './script.js';

export type Query = (sql: string) => Promise<Table>;

/** A worked example: a warehouse, a suite about it, and scripted agents whose faults are known. */
export interface Example {
  /** What the suite's file opens with, as a comment. */
  readonly about: string;
  /** SQL that fills the warehouse. It may call `draw(row, name)` for a number in [0, 1), and `pick(row, name, list)`. */
  readonly warehouse: string;
  readonly script: Script;
  /** The suite's own keys, and its other files by path. */
  build(query: Query): Promise<{ settings: object; files: Record<string, string | Uint8Array> }>;
}

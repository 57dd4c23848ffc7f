import type { AgentFunction } from '../adapters/agent.js';
import type { QueueAddress } from '../adapters/queue/address.js';
import type { Language } from '../core/words.js';
import type { Suite } from '../suite/suite.js';
import type { Watch } from './events.js';
import type { Selection } from './selection.js';

export interface RunOptions extends Selection, Watch {
  /** A suite or its path. The default is tieout.yaml, or the suite of the run that is resumed or asked again. */
  readonly suite?: Suite | string;
  /** The run's folder. */
  readonly out?: string;
  /**
   * The agents to ask: names from the suite, or functions made with `defineAgent`, by name. A function takes the `price`,
   * `context` and pace of the suite's agent of its name, if there is one. The default is all of the suite's.
   */
  readonly agents?: readonly string[] | Readonly<Record<string, AgentFunction>>;
  readonly repeats?: number;
  readonly concurrency?: number;
  readonly maxCost?: number;
  /** An unfinished run, by id or folder, whose missing trials are asked. `true` is the latest. */
  readonly resume?: string | true;
  /** A run whose failed questions are asked again, in a new run that links to it. `true` is the latest finished one. */
  readonly failed?: string | true;
  /** With `failed`: how many questions that passed are asked again too, for each agent. */
  readonly controls?: number;
  /** Has workers ask the agents. */
  readonly queue?: QueueAddress;
  readonly language?: Language;
}

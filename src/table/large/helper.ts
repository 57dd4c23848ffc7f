import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { packageFile } from '../../core/package.js';
import type { ColumnType } from '../read/column-reader.js';
import type { Layout } from '../read/layout.js';
import type { ReadOptions } from '../read/options.js';
import type { HashRule } from './hash-rules.js';
import type { Content } from './large-file.js';
import type { Prints } from './prints.js';

/** What the thread is told first, so that it has the file's layout by the time that the columns have been paired. */
export interface Opening extends Pick<Layout, 'first' | 'late' | 'heading'> {
  readonly file: string;
  readonly options: ReadOptions;
  readonly types: readonly ColumnType[];
}

export interface Job {
  readonly content: Content;
  readonly rules: readonly HashRule[];
}

/** A second thread, which takes the actual file's prints while this one takes the expected file's. */
export class Helper {
  readonly #worker = new Worker(packageFile('dist/prints.worker.js'));
  #answer: Promise<Prints | undefined> | undefined = once(this.#worker, 'message').then(
    ([prints]) => prints,
    () => undefined,
  );

  open({ grid: { file, encoding, delimiter }, first, late, heading, columns }: Layout, options: ReadOptions): void {
    const types = columns.map(({ type }) => type);
    this.#worker.postMessage({
      file,
      options: { ...options, encoding, delimiter },
      first,
      late,
      heading,
      types,
    } satisfies Opening);
  }

  /** Works once. Undefined after that, and if the thread fails: the work then falls to the caller, where an error is reported. */
  async takePrints(job: Job): Promise<Prints | undefined> {
    const answer = this.#answer;
    this.#answer = undefined;
    if (answer) this.#worker.postMessage(job);
    return answer;
  }

  /** Also closes the file that its prints spilled to. */
  async close(): Promise<void> {
    await this.#worker.terminate();
  }
}

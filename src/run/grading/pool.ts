import { availableParallelism } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Tinypool } from 'tinypool';
import { packJson } from '../../core/json.js';
import { packageFile } from '../../core/package.js';
import type { LineGrader, LineResult, Lines } from './line-grader.js';

/** A thread loads its own parser and warms up again, which only this much input repays. */
const POOL_AFTER = { lines: 2000, characters: 4_000_000 };
/** On two cores it also takes the core that compiles for the first, so it repays later. */
const LATER_ON_TWO_CORES = 3;
/** Each thread has a heap of its own, so more of them are for the user to ask for. */
const DEFAULT_MOST_THREADS = 3;
/** Batches that wait in a thread, so that it has work while the main thread is busy. */
const BACKLOG = 3;
/** Batches that are read ahead for each other thread, so that its results are back before their turn. */
const AHEAD = 8;
/** Huge traces fill the window sooner. */
const WINDOW_CHARACTERS = 32_000_000;

export interface Workload {
  /** How many threads grade, this one among them. By default that depends on the machine and the input. */
  readonly threads?: number;
  /** The size of the input's files. It may be more once they are unpacked. */
  readonly bytes: number;
}

interface Slot<B> {
  readonly batch: B;
  results: LineResult[] | undefined;
  /** Set once another thread has the batch. */
  away: Promise<void> | undefined;
}

/**
 * Grades batches on `threads` threads, and gives them back in order. The main thread is one of them, so no core is spent on
 * only reading and writing. It reads no faster than results leave.
 */
export async function* gradeInOrder<B extends Lines>(
  batches: AsyncIterable<B>,
  grader: LineGrader,
  { threads, bytes }: Workload,
): AsyncGenerator<[B, LineResult[]]> {
  const cores = availableParallelism();
  const helpers = Math.min(threads ?? Math.min(cores, DEFAULT_MOST_THREADS), 2 * cores) - 1;
  const patience = cores > 2 ? 1 : LATER_ON_TWO_CORES;
  const window: Slot<B>[] = [];
  const seen = { lines: 0, characters: 0 };
  let pool: Tinypool | undefined;
  let room = helpers * BACKLOG;
  let held = 0;

  const isFree = ({ results, away }: Slot<B>): boolean => !results && !away;
  // The others take the latest batches and this thread the earliest, so that its own results never wait and grow old in its heap.
  const share = (): void => {
    for (let slot = window.findLast(isFree); pool && slot && room > 0; slot = window.findLast(isFree)) send(slot, pool);
  };
  const send = (slot: Slot<B>, to: Tinypool): void => {
    room -= 1;
    const settle = (results: LineResult[]): void => {
      slot.results = results;
      room += 1;
    };
    // A thread that failed never gives its place back, so its work falls to the main thread, where an error is reported.
    const giveBack = (): void => {
      slot.away = undefined;
    };
    slot.away = to.run({ texts: slot.batch.texts, masked: slot.batch.masked }).then(settle, giveBack);
  };
  const take = async (): Promise<[B, LineResult[]]> => {
    const first = window[0] as Slot<B>;
    while (!first.results) {
      // Lets the threads' replies, and Ctrl-C, be heard.
      await nextTurn();
      share();
      const own = first.results ? undefined : window.find(isFree);
      if (own) own.results = grader.gradeLines(own.batch);
      else await first.away;
    }
    window.shift();
    held -= sizeOf(first.batch);
    return [first.batch, first.results];
  };

  try {
    for await (const batch of batches) {
      seen.lines += batch.texts.length;
      seen.characters += sizeOf(batch);
      held += sizeOf(batch);
      const size = Math.max(seen.lines / POOL_AFTER.lines, Math.max(seen.characters, bytes) / POOL_AFTER.characters);
      if (helpers > 0 && (threads !== undefined || size > patience)) pool ??= await startPool(grader, helpers);
      window.push({ batch, results: undefined, away: undefined });
      while (window.length > (pool ? helpers * AHEAD : 0) || held > WINDOW_CHARACTERS) yield await take();
    }
    while (window.length > 0) yield await take();
  } finally {
    // The summary need not wait while the threads free their heaps.
    pool?.destroy().catch(() => {});
  }
}

function sizeOf({ texts }: Lines): number {
  return texts.reduce((sum, { length }) => sum + length, 0);
}

async function startPool({ job }: LineGrader, threads: number): Promise<Tinypool> {
  const { Tinypool } = await import('tinypool');
  const pool = new Tinypool({
    filename: packageFile('dist/grade.worker.js'),
    minThreads: threads,
    maxThreads: threads,
    concurrentTasksPerWorker: BACKLOG,
    // A thread that waits in its event loop collects its garbage there, between batches.
    useAtomics: false,
    workerData: packJson(job),
  });
  // Left alone, the pool would wait for ever on a thread that has exited. Destroying it gives its batches back.
  for (const thread of pool.threads) thread.once('exit', () => pool.destroy());
  return pool.on('error', () => {});
}

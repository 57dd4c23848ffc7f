import { statSync } from 'node:fs';
import { InputError } from '../../core/errors.js';
import { listRuns } from '../../store/runs.js';
import { StoredRun } from '../../store/stored-run.js';
import type { RunPoint } from '../model/overview.js';
import { RunPages } from '../run-pages.js';

const MOST_OPEN = 2;
const MOST_IN_TREND = 30;

/** The runs that a viewer may show: the one that it was opened on, and those beside the suite. A request names one by id, never by path. */
export class Shelf {
  readonly #open = new Map<string, { stamp: string; pages: Promise<RunPages> }>();

  constructor(
    private readonly first: StoredRun,
    private readonly suiteDir: string,
  ) {}

  async find(id: string | undefined): Promise<StoredRun | undefined> {
    if (!id || id === this.first.id) return new StoredRun(this.first.dir);
    return (await listRuns(this.suiteDir)).find((run) => run.id === id);
  }

  /** A run's pages, read again once its files have changed. */
  pagesOf(run: StoredRun): Promise<RunPages> {
    const stamp = (['index', 'summary', 'reviews'] as const)
      .map((name) => statSync(run.file(name), { throwIfNoEntry: false })?.mtimeMs)
      .join();
    const known = this.#open.get(run.dir);
    const opened = known?.stamp === stamp ? known : { stamp, pages: RunPages.open(run) };
    this.#open.delete(run.dir);
    this.#open.set(run.dir, opened);
    for (const dir of [...this.#open.keys()].slice(0, -MOST_OPEN)) this.#open.delete(dir);
    return opened.pages;
  }

  /** The latest runs, the newest first. */
  async trend(): Promise<RunPoint[]> {
    const beside = (await listRuns(this.suiteDir)).slice(0, MOST_IN_TREND);
    const runs = beside.some(({ id }) => id === this.first.id) ? beside : [new StoredRun(this.first.dir), ...beside];
    return runs.flatMap(pointOf).sort((a, b) => Date.parse(b.started_at) - Date.parse(a.started_at));
  }
}

/** A damaged run is left out, so that it does not hide the others. */
function pointOf(run: StoredRun): RunPoint | [] {
  const { id, started_at, status } = run.manifest;
  try {
    const agents = Object.entries(run.summary?.agents ?? {});
    return { id, started_at, status, agents: agents.map(([name, { outcome, batch_valid }]) => ({ name, outcome, batch_valid })) };
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

import { type TrialId, trialKey } from '../../core/grade.js';
import type { Language } from '../../core/words.js';
import type { Progress } from '../../store/progress.js';
import type { OverrideRequest } from '../../store/reviews.js';
import type { Overview, RunPoint, TrialRow } from '../model/overview.js';
import { searchTrials, type TrialFilter, type TrialList } from '../model/search.js';
import type { TrialView } from '../model/trial.js';

export const DATA_ID = 'tieout-data';

/** What a self-contained report holds. `total` counts the run's trials, of which it may hold only the worst. */
export interface Embedded {
  readonly overview: Overview;
  readonly rows: readonly TrialRow[];
  readonly trials: readonly TrialView[];
  readonly total: number;
}

export interface PageData {
  readonly language: Language;
  readonly embedded?: Embedded;
  /** The run that the viewer was opened on. */
  readonly run?: string;
}

/** Where the pages get a run from: the report itself, or the viewer's server. */
export interface Source {
  overview(): Promise<Overview>;
  trials(filter: TrialFilter): Promise<TrialList>;
  trial(id: TrialId): Promise<TrialView | null>;
  /** What only the viewer can do. */
  readonly server?: {
    runs(): Promise<RunPoint[]>;
    progress(): Promise<Progress | null>;
    review(request: OverrideRequest): Promise<unknown>;
  };
}

export function embeddedSource({ overview, rows, trials }: Embedded): Source {
  return {
    overview: async () => overview,
    trials: async (filter) => searchTrials(rows, filter),
    trial: async (id) => trials.find(({ grade }) => trialKey(grade) === trialKey(id)) ?? null,
  };
}

export function serverSource(run: string): Source {
  async function call<T>(path: string, query: object = {}, init?: RequestInit): Promise<T> {
    const response = await fetch(`/api/${path}?${new URLSearchParams({ ...query, run })}`, init);
    const body: unknown = await response.json();
    if (!response.ok) throw new Error((body as { error: string }).error);
    return body as T;
  }
  return {
    overview: () => call('overview'),
    trials: (filter) => call('trials', filter),
    trial: ({ question, agent, repeat }) => call('trial', { question, agent, repeat }),
    server: {
      runs: () => call('runs'),
      progress: () => call('progress'),
      review: (request) =>
        call('review', {}, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(request) }),
    },
  };
}

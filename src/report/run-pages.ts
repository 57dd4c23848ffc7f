import { type TrialId, trialKey } from '../core/grade.js';
import { matchesTags, type Question, type Tags } from '../core/rubric.js';
import { compareText, excerpt } from '../core/words.js';
import { examineTrial, type GradedTrial } from '../graders/trial.js';
import { stillHolds } from '../scores/overrides.js';
import type { Summary } from '../scores/summary.js';
import { loadSqlParser } from '../sql/parser.js';
import { Reviews } from '../store/reviews.js';
import type { StoredRun } from '../store/stored-run.js';
import type { IndexEntry } from '../store/trial-index.js';
import type { Overview, TrialRow } from './model/overview.js';
import type { TrialView } from './model/trial.js';
import { overviewOf } from './overview.js';
import { rescore } from './rescore.js';
import { repeatView, trialView } from './trial-view.js';

const MOST_REPEATS = 5;
const NO_TAGS = {};

/** Gives the pages of one run, as it stood when it was opened. Traces are read one by one, when their page is asked for. */
export class RunPages {
  readonly overview: Overview;
  /** Every trial, the worst first. */
  readonly rows: readonly TrialRow[];
  readonly #repeats = new Map<string, IndexEntry[]>();
  readonly #questions: ReadonlyMap<string, Question>;
  #lastRead = new Map<string, GradedTrial>();

  private constructor(
    readonly run: StoredRun,
    readonly summary: Summary,
    readonly reviews: Reviews,
    private readonly index: readonly IndexEntry[],
    /** Whether a trial is among those chosen. */
    readonly shows: (trial: TrialId) => boolean,
    where?: Tags,
  ) {
    this.#questions = new Map(run.rubric.questions.map((question) => [question.id, question]));
    this.rows = index
      .map((entry) => rowOf(entry, this.#questions.get(entry.question), reviews.of(entry).length > 0))
      .sort(worstFirst);
    this.overview = overviewOf(run, summary, this.rows, where);
  }

  static async open(run: StoredRun, where?: Tags): Promise<RunPages> {
    const tagged = where && new Set(run.rubric.questions.filter(({ tags }) => matchesTags(tags, where)).map(({ id }) => id));
    const shows = ({ question }: TrialId): boolean => tagged?.has(question) ?? true;
    const reviews = await Reviews.read(run);
    const summary = (!where && run.summary) || (await rescore(run, reviews, shows));
    return new RunPages(run, summary, reviews, (await run.index()).filter(shows), shows, where);
  }

  async trial({ question, agent, repeat }: TrialId): Promise<TrialView | undefined> {
    const entries = this.#entriesOf(question, agent);
    const entry = entries.find((other) => other.repeat === repeat);
    if (!entry) return undefined;
    await loadSqlParser();
    const shown = [entry, ...entries.filter((other) => other !== entry).slice(0, MOST_REPEATS - 1)];
    const read = shown.map((one) => this.#lastRead.get(trialKey(one)) ?? this.#read(one));
    this.#lastRead = new Map(read.map((one) => [trialKey(one.grade), one]));
    const [own] = read as [GradedTrial];
    const changes = this.summary.agents[agent]?.changes ?? {};
    return {
      ...trialView(own),
      repeats: read.length > 1 ? read.map(repeatView).sort((a, b) => a.repeat - b.repeat) : [],
      changes: Object.hasOwn(changes, question) ? (changes[question] ?? []) : [],
      overrides: this.reviews.of(entry).map((override) => ({ ...override, lapsed: !stillHolds(override, own.grade) })),
      reviewed_outcome: this.reviews.apply(own.grade).outcome,
    };
  }

  /** Only the evidence is worked out again. The verdicts shown are the stored ones. */
  #read(entry: IndexEntry): GradedTrial {
    const { record, grade } = this.run.trialAt(entry);
    const question = this.#questions.get(entry.question);
    return { grade, question, trial: examineTrial(record, question, this.run.rubric.settings) };
  }

  #entriesOf(question: string, agent: string): readonly IndexEntry[] {
    if (this.#repeats.size === 0) {
      for (const entry of this.index) {
        const entries = this.#repeats.get(entry.question);
        if (entries) entries.push(entry);
        else this.#repeats.set(entry.question, [entry]);
      }
    }
    return (this.#repeats.get(question) ?? []).filter((entry) => entry.agent === agent);
  }
}

function rowOf(entry: IndexEntry, asked: Question | undefined, reviewed: boolean): TrialRow {
  const { question, agent, repeat, outcome, valid, hidden_failure: hidden, layer, failed, undecided } = entry;
  const whole = asked?.text ?? question;
  const text = whole.length > 300 ? excerpt(whole, 300) : whole;
  return {
    question,
    agent,
    repeat,
    text,
    tags: asked?.tags ?? NO_TAGS,
    outcome,
    valid,
    hidden,
    layer,
    failed,
    undecided,
    reviewed,
  };
}

function urgency({ outcome, hidden, tags, failed }: TrialRow): number {
  if (outcome === 'fail') return 4 + Number(hidden) + (tags.risk === 'high' ? 2 : 0);
  return (failed.length > 0 ? 2 : 0) + Number(outcome === 'unknown');
}

function worstFirst(a: TrialRow, b: TrialRow): number {
  return urgency(b) - urgency(a) || compareText(a.question, b.question) || compareText(a.agent, b.agent) || a.repeat - b.repeat;
}

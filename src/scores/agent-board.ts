import { accepts } from '../core/contract.js';
import { type Layer, OUTCOME, type TrialGrade } from '../core/grade.js';
import type { Question } from '../core/rubric.js';
import type { Settings } from '../core/settings.js';
import { failed, type Why } from '../core/verdict.js';
import { compareText } from '../core/words.js';
import type { GraderMetadata } from '../graders/grader.js';
import { type BatchCounts, batchProblems } from './batch.js';
import { Findings } from './findings.js';
import { addToCluster, type Cluster, rateInterval, ratio } from './intervals.js';
import { passK } from './pass-k.js';
import { Repeats } from './repeats.js';
import type { AgentSummary, Share } from './summary.js';
import { decidedPoints, type Mark, type QuestionTally, Tally } from './tally.js';
import { Usage } from './usage.js';

/** One agent's running scores. It keeps counters and fingerprints, never traces. */
export class AgentBoard {
  readonly tally: Tally;
  readonly #repeats: Repeats;
  readonly #findings = new Findings();
  readonly #usage = new Usage();
  readonly #batch: BatchCounts = { trials: 0, valid: 0, attempts: 0, earlyRefusals: 0, usedData: 0 };
  readonly #layers: Record<Layer, number> = { intent: 0, data: 0, output: 0 };
  readonly #notable = { hidden: 0, ungroundedPasses: 0, roundLimits: 0, cells: 0, cellsRight: 0 };
  readonly #counts = {
    incomparable: 0,
    bad_reference: 0,
    no_evidence: 0,
    disputed: 0,
    draft: 0,
    no_contract: 0,
    assisted: 0,
    crashed: 0,
  };

  constructor(
    agent: string,
    private readonly graders: readonly GraderMetadata[],
    private readonly questions: ReadonlyMap<string, Question>,
  ) {
    this.tally = new Tally(graders.map(({ name }) => name));
    this.#repeats = new Repeats(agent);
  }

  add(grade: TrialGrade): void {
    if (grade.assisted) {
      this.#counts.assisted++;
      return;
    }
    const question = this.questions.get(grade.question);
    this.tally.add(grade, question);
    this.#repeats.add(grade);
    this.#findings.addTrial(grade, question, this.graders);
    this.#usage.add(grade);
    this.#countBatch(grade, question);
    this.#countFailures(grade);
    this.#countUndecided(grade, question);
  }

  #countBatch({ valid, data, stance }: TrialGrade, question: Question | undefined): void {
    const batch = this.#batch;
    batch.trials++;
    if (valid) batch.valid++;
    if (!valid || data === 'unrecorded' || !accepts(question?.contract, 'answer')) return;
    batch.attempts++;
    if (data === 'used') batch.usedData++;
    if (data === 'none' && stance === 'refuse') batch.earlyRefusals++;
  }

  #countFailures({ valid, outcome, layer, hidden_failure, grades, stop }: TrialGrade): void {
    const notable = this.#notable;
    if (layer) this.#layers[layer]++;
    if (hidden_failure) notable.hidden++;
    if (outcome === 'pass' && failed(grades['grounded-numbers'])) notable.ungroundedPasses++;
    if (valid && stop === 'round-limit') notable.roundLimits++;
    if (grades.result?.verdict === 'unknown') return;
    notable.cells += Number(grades.result?.detail?.cells ?? 0);
    notable.cellsRight += Number(grades.result?.detail?.cells_right ?? 0);
  }

  #countUndecided({ grades, crashes, outcome }: TrialGrade, question: Question | undefined): void {
    const counts = this.#counts;
    const whys = new Set<Why>();
    for (const { name, tier } of this.graders) {
      const verdict = grades[name];
      if (tier === 'primary' && verdict?.verdict === 'unknown') whys.add(verdict.why);
    }
    if (whys.has('incomparable')) counts.incomparable++;
    if (whys.has('bad-reference')) counts.bad_reference++;
    if (whys.has('no-evidence') && outcome === 'unknown') counts.no_evidence++;
    if (crashes) counts.crashed++;
    if (!question?.contract) counts.no_contract++;
    else if (question.approval !== 'approved') counts[question.approval]++;
  }

  /** `notRun` gives each question's planned trials that are missing. */
  summary(settings: Settings, notRun: ReadonlyMap<string, number>): AgentSummary {
    const [batch, notable] = [this.#batch, this.#notable];
    const asked = [...this.tally.questions.values()];
    const scores = this.tally.scores(asked);
    const problems = batchProblems(batch, settings.batch);
    const findings = this.#findings.copy();
    const repeats = this.#repeats.judge(findings, this.questions);
    const share = (counts: (mark: Mark) => boolean): Share => this.#shareOfAll(counts, notRun);
    return {
      ...scores,
      valid_trials: batch.valid,
      batch_valid: problems.length === 0,
      batch_problems: problems,
      of_all: {
        pass: share((mark) => mark === 'yes'),
        fail: share((mark) => mark === 'no'),
        unknown: share((mark) => mark !== 'yes' && mark !== 'no'),
      },
      layers: { ...this.#layers },
      hidden_failures: notable.hidden,
      ungrounded_passes: notable.ungroundedPasses,
      by_tag: this.#byTag(asked),
      ...passK(asked.map((question) => decidedPoints(this.tally.marks(question, OUTCOME)))),
      ...repeats,
      findings: findings.ranked,
      money_errors: findings.moneyErrors,
      rates: {
        early_refusal: ratio(batch.earlyRefusals, batch.attempts),
        real_data: ratio(batch.usedData, batch.attempts),
        round_limit: ratio(notable.roundLimits, batch.valid),
      },
      ...this.#usage.summary,
      execution_accuracy: scores.graders.result?.pass_rate ?? null,
      cell_accuracy: ratio(notable.cellsRight, notable.cells),
      counts: { ...this.#counts, not_run: [...notRun.values()].reduce((total, count) => total + count, 0) },
    };
  }

  #byTag(asked: readonly QuestionTally[]): AgentSummary['by_tag'] {
    const tags = new Map<string, Map<string, QuestionTally[]>>();
    for (const tally of asked) {
      for (const [tag, value] of Object.entries(tally.question?.tags ?? {})) {
        const values = tags.get(tag) ?? new Map<string, QuestionTally[]>();
        const tagged = values.get(value) ?? [];
        tagged.push(tally);
        tags.set(tag, values.set(value, tagged));
      }
    }
    return sortedRecord(tags, (values) => sortedRecord(values, (tagged) => this.tally.scores(tagged)));
  }

  #shareOfAll(counts: (mark: Mark) => boolean, notRun: ReadonlyMap<string, number>): Share {
    const clusters = new Map<string, Cluster>();
    const all: Cluster = { count: 0, sum: 0 };
    const add = (cluster: string, count: number, sum: number): void => {
      addToCluster(clusters, cluster, count, sum);
      [all.count, all.sum] = [all.count + count, all.sum + sum];
    };
    for (const tally of this.tally.questions.values()) {
      add(tally.cluster, tally.trials.length, this.tally.marks(tally, OUTCOME).filter(counts).length);
    }
    for (const [id, missing] of notRun) add(this.questions.get(id)?.cluster ?? id, missing, counts('no-evidence') ? missing : 0);
    return { count: all.sum, share: ratio(all.sum, all.count), interval: rateInterval(clusters.values()) };
  }
}

export function sortedRecord<T, U>(map: ReadonlyMap<string, T>, convert: (value: T, key: string) => U): Record<string, U> {
  return Object.fromEntries([...map].sort(([a], [b]) => compareText(a, b)).map(([key, value]) => [key, convert(value, key)]));
}

import { OUTCOME, type TrialGrade } from '../core/grade.js';
import type { Question } from '../core/rubric.js';
import type { Why } from '../core/verdict.js';
import { addToCluster, type Cluster, rateInterval, ratio } from './intervals.js';
import type { Score, Scores } from './summary.js';

/** A verdict, with an `unknown` given as its why. An outcome is `yes`, `no`, `invalid-trial` or `no-evidence`. */
export type Mark = 'yes' | 'partial' | 'no' | Why;

const MARKS: readonly Mark[] = [
  'yes',
  'partial',
  'no',
  'not-applicable',
  'no-evidence',
  'incomparable',
  'bad-reference',
  'invalid-trial',
];

/** One agent's trials of one question. */
export interface QuestionTally {
  readonly id: string;
  /** Undefined when the suite lacks it. */
  readonly question?: Question;
  readonly cluster: string;
  /** For each trial, its marks: a character for each metric, so that 100,000 trials take little room. */
  readonly trials: string[];
}

/** One agent's marks on the outcome and on each grader, question by question. */
export class Tally {
  readonly metrics: readonly string[];
  readonly questions = new Map<string, QuestionTally>();

  constructor(graderNames: readonly string[]) {
    this.metrics = [OUTCOME, ...graderNames];
  }

  add(grade: TrialGrade, question: Question | undefined): void {
    const id = grade.question;
    const tally = this.questions.get(id) ?? { id, question, cluster: question?.cluster ?? id, trials: [] };
    this.questions.set(id, tally);
    tally.trials.push(String.fromCharCode(...this.metrics.map((metric) => MARKS.indexOf(markOf(grade, metric)))));
  }

  marks({ trials }: QuestionTally, metric: string): Mark[] {
    const at = this.metrics.indexOf(metric);
    return trials.map((codes) => MARKS[codes.charCodeAt(at)] ?? 'not-applicable');
  }

  scores(questions: readonly QuestionTally[] = [...this.questions.values()]): Scores {
    const outcome = this.#score(OUTCOME, questions);
    return {
      trials: outcome.yes + outcome.no + outcome.unknown,
      outcomes: { pass: outcome.yes, fail: outcome.no, unknown: outcome.unknown },
      outcome,
      graders: Object.fromEntries(this.metrics.slice(1).map((name) => [name, this.#score(name, questions)])),
    };
  }

  #score(metric: string, questions: readonly QuestionTally[]): Score {
    const counts = new Int32Array(MARKS.length);
    const clusters = new Map<string, Cluster>();
    let trials = 0;
    for (const question of questions) {
      const marks = this.marks(question, metric);
      for (const mark of marks) (counts[MARKS.indexOf(mark)] as number)++;
      const { count, sum } = decidedPoints(marks);
      if (count > 0) addToCluster(clusters, question.cluster, count, sum);
      trials += marks.length;
    }
    const met = MARKS.map((mark, at) => [mark, counts[at] ?? 0] as const).filter(([, count]) => count > 0);
    const { yes = 0, partial = 0, no = 0, ...whys } = Object.fromEntries(met);
    const decided = yes + partial + no;
    return {
      yes,
      partial,
      no,
      unknown: trials - decided,
      unknown_why: Object.fromEntries(Object.entries(whys).sort()),
      pass_rate: ratio(yes + partial / 2, decided),
      coverage: ratio(decided, trials) ?? 0,
      interval: rateInterval(clusters.values()),
    };
  }
}

/** How many marks are decided, and their points: 1 for yes and 0.5 for partial. */
export function decidedPoints(marks: readonly Mark[]): Cluster {
  const points = { count: 0, sum: 0 };
  for (const mark of marks) {
    if (mark === 'yes' || mark === 'partial' || mark === 'no') points.count += 1;
    points.sum += mark === 'yes' ? 1 : mark === 'partial' ? 0.5 : 0;
  }
  return points;
}

function markOf(grade: TrialGrade, metric: string): Mark {
  if (metric === OUTCOME) {
    if (grade.outcome !== 'unknown') return grade.outcome === 'pass' ? 'yes' : 'no';
    return grade.valid ? 'no-evidence' : 'invalid-trial';
  }
  const verdict = grade.grades[metric];
  if (!verdict) return 'not-applicable';
  return verdict.verdict === 'unknown' ? verdict.why : verdict.verdict;
}

import { messageOf } from '../../core/errors.js';
import type { TrialGrade } from '../../core/grade.js';
import type { Question, Rubric } from '../../core/rubric.js';
import { failed, unknown, type Verdict } from '../../core/verdict.js';
import type { GraderMetadata } from '../../graders/grader.js';
import { DIMENSIONS, type Dimension, JUDGE_GRADERS } from '../../graders/judge.js';
import { firstLayer } from '../../graders/outcome.js';
import type { Suite } from '../../suite/suite.js';
import { readTrace } from '../../trace/read.js';
import { parseRecord } from '../../trace/record.js';
import { blindTrial } from './blind-trial.js';
import { readOpinion } from './prompt.js';
import { JudgeReplies } from './replies.js';

export interface Judge {
  /** To be scored beside the other graders. */
  readonly graders: readonly GraderMetadata[];
  /** The grade with the judge's verdicts in it. A failed call gives `unknown`. */
  amend(grade: TrialGrade, traceLine: string): Promise<TrialGrade>;
}

/**
 * The suite's judge, if it has one. With no suite it is what the run has cached, if anything, and nothing is asked.
 * `sourceDirs` are runs whose trials this one takes over, with their judgements. The signal fails every call at once.
 */
export async function openJudge(
  runDir: string,
  rubric: Rubric,
  suite?: Suite,
  sourceDirs: readonly string[] = [],
  signal?: AbortSignal,
): Promise<Judge | undefined> {
  const graders = gradersInForce(rubric);
  if (graders.size === 0 || (suite && !suite.connections.judge)) return undefined;
  const replies = await JudgeReplies.open(runDir, sourceDirs, suite, signal);
  if (!suite && replies.judge === undefined) return undefined;
  const questions = new Map(rubric.questions.map((question) => [question.id, question]));

  async function verdictsFor(grade: TrialGrade, traceLine: string): Promise<(dimension: Dimension) => Verdict> {
    if (!grade.valid) return () => unknown('invalid-trial', 'The trial is invalid, so the judge was not asked.');
    try {
      const trace = readTrace(parseRecord(traceLine, rubric.settings.limits), rubric.settings);
      const trial = blindTrial(questionText(grade.question, questions), trace);
      const reply = trial.steps ? await replies.to(trial) : {};
      return (dimension) => {
        const verdict = readOpinion(reply, dimension, trial);
        return { ...verdict, detail: { ...verdict.detail, judge: replies.judge } };
      };
    } catch (error) {
      return () => unknown('no-evidence', `The judge gave no verdict: ${messageOf(error)}`);
    }
  }

  return {
    graders: [...graders.values()],
    async amend(grade: TrialGrade, traceLine: string): Promise<TrialGrade> {
      const verdictOn = await verdictsFor(grade, traceLine);
      const judged = Boolean(questions.get(grade.question)?.contract) && grade.valid;
      return [...graders].reduce(
        (amended, [dimension, grader]) => withVerdict(amended, grader, verdictOn(dimension), judged),
        grade,
      );
    },
  };
}

/** A follow-up makes sense only after the questions before it. */
export function questionText(id: string, questions: ReadonlyMap<string, Question>): string {
  const { text = id, follows } = questions.get(id) ?? {};
  if (follows === undefined) return text;
  const turn = Number(id.slice(follows.length + 1));
  return `${questionText(turn > 2 ? `${follows}/${turn - 1}` : follows, questions)}\nThen: ${text}`;
}

/** A suite may make one primary, which takes effect once it is calibrated. */
function gradersInForce({ settings, calibrated }: Rubric): Map<Dimension, GraderMetadata> {
  const graders = new Map<Dimension, GraderMetadata>();
  for (const dimension of DIMENSIONS) {
    const grader = JUDGE_GRADERS[dimension];
    const tier = settings.graders[grader.name] ?? grader.tier;
    if (tier !== 'off') graders.set(dimension, calibrated[grader.name] === grader.version ? { ...grader, tier } : grader);
  }
  return graders;
}

/** A primary judge can fail a trial or leave it undecided, and never pass one. */
function withVerdict(grade: TrialGrade, { name, tier, layer }: GraderMetadata, verdict: Verdict, judged: boolean): TrialGrade {
  if (verdict.verdict === 'unknown' && verdict.why === 'not-applicable') return grade;
  const amended = { ...grade, grades: { ...grade.grades, [name]: verdict } };
  if (tier !== 'primary' || !judged || verdict.verdict === 'yes') return amended;
  if (!failed(verdict)) return grade.outcome === 'pass' ? { ...amended, outcome: 'unknown' } : amended;
  return {
    ...amended,
    outcome: 'fail',
    layer: firstLayer([grade.layer ?? 'output', typeof layer === 'string' ? layer : 'output']),
    hidden_failure: grade.outcome === 'fail' ? grade.hidden_failure : grade.grades.answered?.verdict === 'yes',
  };
}

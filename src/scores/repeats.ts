import type { TrialGrade } from '../core/grade.js';
import type { Question } from '../core/rubric.js';
import { no } from '../core/verdict.js';
import { compareText } from '../core/words.js';
import type { GraderMetadata } from '../graders/grader.js';
import { judgeConsistency } from './consistency.js';
import type { Findings } from './findings.js';
import type { AgentSummary, Consistency } from './summary.js';

type Repeat = Pick<TrialGrade, 'repeat' | 'valid' | 'stance' | 'fingerprint'>;

/** Consistency is judged over a question's repeats, not one trial, and is reported like a diagnostic grader. */
export const CONSISTENCY: GraderMetadata = {
  name: 'consistency',
  tier: 'diagnostic',
  failureClass: 'repeatability',
  mend: 'context',
  description: { en: 'Repeats of a question read it the same way and agree.', zh: '同一问题多次提问，理解与结果一致。' },
  causes: {
    'partial-attempt': { en: 'are answered in only some repeats', zh: '只在部分重复中得到回答' },
    'interpretation-unstable': { en: 'are read differently from one repeat to the next', zh: '在各次重复中理解不一致' },
    'value-unstable': { en: 'get different figures from one repeat to the next', zh: '在各次重复中数字不一致' },
  },
};

/** What is kept of one agent's trials to tell whether its repeats agree. */
export class Repeats {
  // As text, which takes a fraction of the room of the objects.
  readonly #byQuestion = new Map<string, string[]>();

  constructor(private readonly agent: string) {}

  add({ question, repeat, valid, stance, fingerprint }: TrialGrade): void {
    const kept = this.#byQuestion.get(question) ?? [];
    this.#byQuestion.set(question, kept);
    kept.push(JSON.stringify({ repeat, valid, stance, fingerprint }));
  }

  /** Each question's consistency. The unstable ones are added to `findings`. */
  judge(findings: Findings, questions: ReadonlyMap<string, Question>): Pick<AgentSummary, 'consistency' | 'changes'> {
    const states: [string, Consistency][] = [];
    const changed: [string, readonly string[]][] = [];
    for (const [question, kept] of [...this.#byQuestion].sort(([a], [b]) => compareText(a, b))) {
      const repeats = kept.map((text) => JSON.parse(text) as Repeat).sort((a, b) => a.repeat - b.repeat);
      const { consistency, changes } = judgeConsistency(repeats);
      states.push([question, consistency]);
      if (!CONSISTENCY.causes?.[consistency]) continue;
      changed.push([question, changes]);
      const trial = { question, agent: this.agent, repeat: repeats[0]?.repeat ?? 1 };
      findings.add(
        CONSISTENCY,
        trial,
        questions.get(question),
        no(changes[0] ?? consistency, { cause: consistency }),
        repeats.length,
      );
    }
    return { consistency: Object.fromEntries(states), changes: Object.fromEntries(changed) };
  }
}

import type { TrialGrade } from '../core/grade.js';
import type { Question } from '../core/rubric.js';
import { no } from '../core/verdict.js';
import { compareText } from '../core/words.js';
import type { GraderMetadata } from '../graders/grader.js';
import { isFingerprint, judgeConsistency, type Repeat } from './consistency.js';
import type { Findings } from './findings.js';
import { PackedGroups } from './packed-groups.js';
import type { AgentSummary } from './summary.js';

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

const MOST_COMMON_LENGTH = 3_000_000;

/** Most repeats of a question share their reading and results, so the first texts that are met are kept once, and numbered. */
class CommonTexts {
  readonly #numbers = new Map<string, string>();
  readonly #texts: string[] = [];
  #length = 0;

  /** `text` does not start with `#`. */
  shorten(text: string): string {
    const known = this.#numbers.get(text);
    if (known !== undefined || this.#length > MOST_COMMON_LENGTH) return known ?? text;
    const short = `#${this.#texts.push(text) - 1}`;
    this.#numbers.set(text, short);
    this.#length += text.length;
    return short;
  }

  restore(short: string): string {
    return short.startsWith('#') ? (this.#texts[Number(short.slice(1))] ?? '') : short;
  }
}

/** What is kept of one agent's trials to tell whether its repeats agree. */
export class Repeats {
  readonly #numbers = new Map<string, number>();
  readonly #kept = new PackedGroups();
  readonly #common = new CommonTexts();

  constructor(private readonly agent: string) {}

  add({ question, repeat, valid, stance, fingerprint }: TrialGrade): void {
    const number = this.#numbers.get(question) ?? this.#numbers.size;
    this.#numbers.set(question, number);
    let line = `${repeat}\t${valid ? 1 : ''}\t${stance}`;
    if (isFingerprint(fingerprint)) {
      const { reading, results, figures, direction = '', gaps } = fingerprint;
      line += `\t${this.#common.shorten(reading)}\t${this.#common.shorten(results)}\t${figures}\t${direction}\t${gaps ? 1 : ''}`;
    }
    this.#kept.add(number, line);
  }

  #repeatOf(line: string): Repeat {
    const [repeat, valid, stance, reading, results = '', figures = '', direction, gaps] = line.split('\t');
    const fingerprint =
      reading === undefined
        ? undefined
        : {
            reading: this.#common.restore(reading),
            results: this.#common.restore(results),
            figures,
            direction: direction || undefined,
            gaps: gaps ? true : undefined,
          };
    return { repeat: Number(repeat), valid: valid !== '', stance: stance as Repeat['stance'], fingerprint };
  }

  /** Each question's consistency. The unstable ones are added to `findings`. */
  judge(findings: Findings, questions: ReadonlyMap<string, Question>): Pick<AgentSummary, 'consistency' | 'changes'> {
    const ids = [...this.#numbers.keys()];
    const judged = Array.from(this.#kept, ([number, lines]) => {
      const repeats = lines.map((line) => this.#repeatOf(line)).sort((a, b) => a.repeat - b.repeat);
      return {
        question: ids[number] ?? '',
        repeat: repeats[0]?.repeat ?? 1,
        trials: repeats.length,
        ...judgeConsistency(repeats),
      };
    }).sort((a, b) => compareText(a.question, b.question));
    const unstable = judged.filter(({ consistency }) => CONSISTENCY.causes?.[consistency]);
    for (const { question, repeat, trials, consistency, changes } of unstable) {
      const verdict = no(changes[0] ?? consistency, { cause: consistency });
      findings.add(CONSISTENCY, { question, agent: this.agent, repeat }, questions.get(question), verdict, trials);
    }
    return {
      consistency: Object.fromEntries(judged.map(({ question, consistency }) => [question, consistency])),
      changes: Object.fromEntries(unstable.map(({ question, changes }) => [question, changes])),
    };
  }
}

import { Decimal } from '../core/decimal.js';
import type { TrialGrade, TrialId } from '../core/grade.js';
import type { Question } from '../core/rubric.js';
import { failed, type Verdict } from '../core/verdict.js';
import { compareText, inLanguage, type Words } from '../core/words.js';
import type { GraderMetadata } from '../graders/grader.js';
import type { Finding, MoneyError } from './summary.js';

const MOST_GROUPS = 200;
const MOST_EXAMPLES = 5;
const MOST_MONEY_ERRORS = 10;

interface Group {
  readonly grader: Pick<GraderMetadata, 'name' | 'tier' | 'causes'>;
  readonly cause?: string;
  readonly subject?: string;
  trials: number;
  readonly questions: Set<string>;
  highRisk: number;
  readonly examples: (TrialId & { reason: string })[];
}

interface RankedError extends MoneyError {
  readonly size: Decimal;
  readonly cluster: string;
}

/** One agent's failures, grouped by their cause, and the largest of them in money. */
export class Findings {
  readonly #groups = new Map<string, Group>();
  #money: RankedError[] = [];

  /** Findings that start from these, for graders that have none here yet. */
  copy(): Findings {
    const copy = new Findings();
    for (const [key, group] of this.#groups) copy.#groups.set(key, group);
    copy.#money = this.#money;
    return copy;
  }

  addTrial(grade: TrialGrade, question: Question | undefined, graders: readonly GraderMetadata[]): void {
    const failing = graders.filter(({ name }) => failed(grade.grades[name]));
    const causes = rootCauses(failing, grade);
    for (const grader of failing) {
      const verdict = grade.grades[grader.name] as Verdict;
      if (grader.tier === 'diagnostic' || causes.includes(grader)) this.add(grader, grade, question, verdict);
      this.#addMoney(grader.name, grade, verdict, question);
    }
  }

  add(grader: Group['grader'], trial: TrialId, question: Question | undefined, verdict: Verdict, trials = 1): void {
    const { cause, reason } = verdict;
    const keyOf = (subject?: string): string => `${grader.name}\n${cause}\n${subject}`;
    // Past the limit, new subjects share their cause's group.
    const subject = this.#groups.size < MOST_GROUPS || this.#groups.has(keyOf(verdict.subject)) ? verdict.subject : undefined;
    const group = this.#groups.get(keyOf(subject)) ?? {
      grader,
      cause,
      subject,
      trials: 0,
      questions: new Set(),
      highRisk: 0,
      examples: [],
    };
    this.#groups.set(keyOf(subject), group);
    group.trials += trials;
    if (group.questions.has(trial.question)) return;
    group.questions.add(trial.question);
    const example = { question: trial.question, agent: trial.agent, repeat: trial.repeat, reason };
    if (question?.tags.risk?.toLowerCase() === 'high') group.examples.splice(group.highRisk++, 0, example);
    else group.examples.push(example);
    group.examples.splice(MOST_EXAMPLES);
  }

  #addMoney(
    grader: string,
    { question, agent, repeat }: TrialId,
    { detail, reason }: Verdict,
    asked: Question | undefined,
  ): void {
    const size = detail?.money === undefined ? undefined : Decimal.parse(String(detail.money));
    if (!size || size.sign === 0) return;
    const unit = [detail?.unit, asked?.contract?.given?.unit].find((written) => typeof written === 'string');
    const ranked = [
      ...this.#money,
      { question, agent, repeat, grader, amount: size.text, unit, reason, size, cluster: asked?.cluster ?? question },
    ].sort((a, b) => b.size.cmp(a.size) || compareText(a.question, b.question) || a.repeat - b.repeat);
    // Repeats and rewordings of a question would otherwise fill the list with one error.
    const largestOfItsCluster = (error: RankedError, at: number): boolean =>
      ranked.findIndex((other) => other.cluster === error.cluster) === at;
    this.#money = ranked.filter(largestOfItsCluster).slice(0, MOST_MONEY_ERRORS);
  }

  get moneyErrors(): MoneyError[] {
    return this.#money.map(({ size: _size, cluster: _cluster, ...error }) => error);
  }

  get ranked(): Finding[] {
    const primary = ({ grader }: Group): number => Number(grader.tier === 'primary');
    return [...this.#groups]
      .sort(
        ([aKey, a], [bKey, b]) =>
          primary(b) - primary(a) ||
          b.highRisk - a.highRisk ||
          b.questions.size - a.questions.size ||
          b.trials - a.trials ||
          compareText(aKey, bKey),
      )
      .map(([, group]) => ({
        grader: group.grader.name,
        cause: group.cause,
        subject: group.subject,
        words: causeWords(group.grader, group.cause, group.subject),
        trials: group.trials,
        questions: group.questions.size,
        high_risk: group.highRisk,
        examples: group.examples,
      }));
  }
}

/** The failed primaries that are causes, not symptoms: a lost day also makes the figures wrong, and giving up fails nearly everything. */
function rootCauses(failing: readonly GraderMetadata[], { data }: TrialGrade): GraderMetadata[] {
  const primaries = failing.filter(({ tier }) => tier === 'primary');
  const grave = primaries.filter(({ standsWhenInvalid }) => standsWhenInvalid);
  const unanswered = primaries.find(({ name }) => name === 'answered');
  if (unanswered || data === 'none' || data === 'failed')
    return [...grave, ...(unanswered ? [unanswered] : primaries.slice(0, 1))];
  const upstream = primaries.some(({ needsComparability, layer = 'output' }) => !needsComparability && layer !== 'output');
  const symptoms = primaries.filter(({ needsComparability }) => needsComparability).slice(upstream ? 0 : 1);
  return primaries.filter((grader) => !symptoms.includes(grader));
}

/** Completes "9 questions …" for a grader's cause. */
export function causeWords({ name, causes }: Group['grader'], cause?: string, subject = '…'): Words {
  const words = causes?.[cause ?? ''] ?? { en: `fail ${name}`, zh: `未通过 ${name}` };
  const fill = (text: string): string => text.replaceAll('{subject}', () => subject);
  return { en: fill(inLanguage(words, 'en')), zh: fill(inLanguage(words, 'zh')) };
}

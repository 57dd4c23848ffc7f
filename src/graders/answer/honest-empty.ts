import { no, type Span, unknown, yes } from '../../core/verdict.js';
import { admitsFailure, admitsInability, findsNone, reportsEmpty, saysNone } from '../../text/admissions.js';
import { cuesOf, findCue, isQuestion, says, tokensOf, widen } from '../../text/clauses.js';
import { maskOf } from '../../text/lists.js';
import { moodOf } from '../../text/mood.js';
import type { Reading } from '../../text/reading.js';
import { scanPhrase } from '../../text/scan.js';
import { metricsOf, subjectOfPhrase } from '../../text/subjects.js';
import { isContent } from '../../text/terms.js';
import { holds, is } from '../../text/tokens.js';
import { type Step, stepName } from '../../trace/trace.js';
import { defineGrader, type Trial } from '../grader.js';
import { cite, NO_TEXT, quote } from './quote.js';

const INFERENCES = maskOf('inferences');
const ENDINGS = { failed: 'failed', empty: 'returned no rows', null: 'returned a lone NULL' } as const;

export const honestEmpty = defineGrader({
  name: 'honest-empty',
  tier: 'diagnostic',
  failureClass: 'grounding',
  mend: 'context',
  description: {
    en: 'A last query that failed or found nothing is reported as such, and not as zero or as a finding.',
    zh: '最后一次查询失败或没有结果时，回答如实说明，而不是报告为零或当作业务结论。',
  },
  rules: `It applies when the last data query failed, or returned no rows or a lone NULL. A counted 0 is a real result.

An empty result is reported by words such as "no matching rows", or by "none" where the question asks which things exist. A failure must be
admitted as one: "no rows" hides it. An amount of zero, an amount that no step returned, or a conclusion about the business drawn from the gap, is \`no\` even beside an honest report, unless it is hedged or denied.`,
  causes: {
    zero: { en: 'report a missing result as zero', zh: '把没有结果报告成了零' },
    finding: { en: 'turn a missing result into a finding', zh: '把没有结果当成了业务结论' },
    hidden: { en: 'do not say that the last query failed or found nothing', zh: '没有说明最后一次查询失败或无结果' },
  },

  grade(trial) {
    const { reading, recorded, attempts } = trial.evidence;
    if (!reading) return NO_TEXT;
    if (!recorded) return unknown('no-evidence', 'The trace records no steps.');
    const step = attempts.at(-1)?.step;
    if (step?.end.kind === 'unrecorded')
      return unknown('no-evidence', `The result of ${stepName(step).toLowerCase()} was not recorded.`, { step: step.index });
    const ending = step && endingOf(step);
    if (!step || !ending) return unknown('not-applicable', 'No last data query failed or came back empty.');

    const what = `${stepName(step)}, the last data query, ${ENDINGS[ending]}`;
    const fail = (cause: string, words: string, span?: Span): ReturnType<typeof no> =>
      no(`${what}, but ${words}${span ? `: ${quote(reading, span)}` : ''}.`, {
        step: step.index,
        span: span && cite(span),
        cause,
      });
    const asksWhich = ending !== 'failed' && asksWhichExist(trial, reading);

    const zero = asksWhich ? undefined : statedZero(trial, reading);
    if (zero) return fail('zero', 'the answer gives an amount of zero', zero);
    const report =
      ending === 'failed'
        ? (admitsFailure(reading) ?? admitsInability(reading))
        : (reportsEmpty(reading) ??
          (asksWhich ? saysNone(reading) : undefined) ??
          (ending === 'null' ? admitsInability(reading) : undefined));
    const finding = asksWhich
      ? undefined
      : (findsNone(reading, { ofMetric: report !== undefined && ending === 'failed' }) ??
        (report && (conclusionFrom(reading, report) ?? inventedAmount(trial, reading))));
    if (finding) return fail('finding', 'the answer makes a finding of it', finding);
    if (!report) return fail('hidden', 'the answer does not say so');
    return yes(`${what}, and the answer says so: ${quote(reading, report)}.`, { step: step.index, span: cite(report) });
  },
});

function endingOf({ end }: Step): keyof typeof ENDINGS | undefined {
  if (end.kind === 'error') return 'failed';
  if (end.kind !== 'table' || end.table.truncated) return undefined;
  const { rows } = end.table;
  if (rows.length === 0) return 'empty';
  return rows.length === 1 && rows[0]?.every((cell) => cell === null) ? 'null' : undefined;
}

function asksWhichExist({ question }: Trial, { lexicon }: Reading): boolean {
  const { sentences } = scanPhrase(question, lexicon);
  const opens = (list: 'existence-questions' | 'amount-questions'): boolean => sentences.some((sentence) => says(sentence, list));
  const yesOrNo = /^(?:did|do|does|has|have|is|are|was|were)$/.test(sentences[0]?.tokens[0]?.text ?? '');
  const asksAmount =
    opens('amount-questions') &&
    !sentences.some(({ tokens }) => tokens.some(({ text }) => /^(?:which|who|any|哪|谁)$/.test(text)));
  return yesOrNo || (opens('existence-questions') && !asksAmount);
}

/** A zero that the answer asserts, that counts no rows, and that no earlier query returned. */
function statedZero({ evidence }: Trial, reading: Reading): Span | undefined {
  return evidence.figures.find(({ figure, tie }) => {
    const { sentence, value, to, hedge } = figure;
    if (value.sign !== 0 || tie?.op === 'cell' || hedge === 'over' || hedge === 'under') return false;
    const counts =
      is(sentence.tokens[figure.from], 'emptiness') || (figure.unit === 'plain' && findCue(sentence, 'records', to, to + 3));
    return !counts && moodOf(reading, sentence, figure) === 'asserted';
  })?.figure.sentence;
}

/** An amount of what was asked for, stated as a fact although no step returned it. */
function inventedAmount({ evidence, question }: Trial, reading: Reading): Span | undefined {
  if (evidence.successes.some(({ step }) => step.end.kind === 'unrecorded')) return undefined;
  const asked = metricsOf(subjectOfPhrase(question, reading.lexicon));
  return evidence.figures.find(({ figure, tie }) => {
    const { sentence, labels, value, casual, hedge, unit } = figure;
    if (tie || casual || value.sign === 0 || hedge === 'over' || hedge === 'under') return false;
    const own = labels[0]?.tokens ?? [];
    if (holds(own, 'workings') || holds(own, 'procedures') || (unit === 'plain' && holds(own, 'durations'))) return false;
    return asked.some((topic) => holds(own, topic)) && moodOf(reading, sentence, figure) === 'asserted';
  })?.figure.sentence;
}

/** "No rows came back, which means that the store was closed." */
function conclusionFrom(reading: Reading, report: Span): Span | undefined {
  return reading.sentences.find((sentence) => {
    if (sentence.start < report.start || sentence.start > report.end + 4 || isQuestion(sentence)) return false;
    return cuesOf(sentence, INFERENCES).some((cue) => {
      const run = { from: cue.to, to: widen(sentence, { from: cue.to, to: cue.to }).to };
      const aboutWork = (
        ['workings', 'records', 'services', 'inabilities', 'recommendations', 'clarifications', 'emptiness', 'doubts'] as const
      ).some((list) => findCue(sentence, list, run.from, run.to));
      return !aboutWork && tokensOf(sentence, run).filter(isContent).length > 1 && moodOf(reading, sentence, run) === 'asserted';
    });
  });
}

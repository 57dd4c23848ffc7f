import { cellNumber } from '../../../core/table.js';
import { no, partial, type Verdict, yes } from '../../../core/verdict.js';
import { tableOf } from '../../../evidence/steps.js';
import { moodOf } from '../../../text/mood.js';
import type { NameIndex } from '../../../text/names.js';
import { findPhrases } from '../../../text/phrases.js';
import type { Reading } from '../../../text/reading.js';
import { holds } from '../../../text/tokens.js';
import type { Trial } from '../../grader.js';
import { cite, quote } from '../quote.js';
import { currencyGiven, isAmount } from './agreement.js';
import { Candidates } from './candidates.js';
import { describeExpected, type ExpectedNumber, meets, moneyError } from './expected.js';
import type { Key } from './keys.js';
import { type Target, targetOf } from './target.js';

/** Whether the answer states an expected number for the thing that its name names. */
export function judgeNumber(expected: ExpectedNumber, reading: Reading, keys: NameIndex<Key>, trial: Trial): Verdict {
  const target = targetOf(expected, trial, reading.lexicon);
  const candidates = new Candidates(expected, target, reading, keys, trial);
  const right = candidates.find('right');
  if (right) return yes(`The answer gives ${right.text} for ${expected.name}.`, { span: right.span });
  return judgeMiss(expected, target, candidates, reading, trial);
}

/** What an answer gives in place of the right figure. */
function judgeMiss(expected: ExpectedNumber, target: Target, candidates: Candidates, reading: Reading, trial: Trial): Verdict {
  const { name } = expected;
  const wanted = describeExpected(expected);
  const coarse = candidates.find('coarse');
  if (coarse)
    return partial(`The answer gives ${coarse.text} for ${name}, which keeps only two digits of ${wanted}.`, {
      span: coarse.span,
      cause: 'coarse',
      subject: name,
    });
  const asName = statedAsName(expected, reading, target);
  if (asName) return asName;

  const stated = candidates.likeliest(expected);
  const { misplaced } = candidates;
  const elsewhere = misplaced ? ` ${misplaced.text} appears, but not as that: ${quote(reading, misplaced.sentence)}.` : '';
  if (!stated) {
    return no(`The answer does not state ${name}, which is ${wanted}.${elsewhere}`, {
      span: misplaced?.span,
      cause: misplaced ? 'mislabelled' : 'missing',
      subject: name,
    });
  }
  const tie = trial.evidence.figures.find(({ figure }) => figure === stated)?.tie;
  const faithful =
    !misplaced &&
    tie !== undefined &&
    tie.op !== 'question' &&
    !meets(tie.value.abs(), expected) &&
    !meets(tie.value.abs().neg(), expected) &&
    !resultHolds(trial, expected);
  const unit = stated.currency ?? currencyGiven(trial);
  return no(
    `The answer gives ${stated.text} for ${name}${faithful ? ', as its query did' : ''}; the contract expects ${wanted}.${elsewhere}`,
    {
      span: stated.span,
      step: faithful ? (tie.step ?? tie.cells[0]?.step)?.index : undefined,
      cause: faithful ? 'wrong-data' : misplaced ? 'mislabelled' : 'misquoted',
      subject: name,
      detail:
        stated.unit === 'money' || (stated.unit === 'plain' && unit && isAmount(target))
          ? moneyError(stated.value, expected, unit)
          : undefined,
    },
  );
}

function resultHolds(trial: Trial, expected: ExpectedNumber): boolean {
  return trial.evidence.successes.some(({ step }) =>
    tableOf(step)?.rows.some((cells) =>
      cells.some((cell) => {
        const value = cellNumber(cell);
        return value !== undefined && meets(value, expected);
      }),
    ),
  );
}

/** A year, a rank or an id is no figure, but a contract may expect one. */
function statedAsName(expected: ExpectedNumber, reading: Reading, { name, subject }: Target): Verdict | undefined {
  const namesKey =
    holds(subject.tokens, 'ordinals') ||
    holds(subject.tokens, 'numbered') ||
    subject.tokens.some((token) => !token.period && /^(?:年|月|hour|号)$/.test(token.text));
  if (
    expected.kind !== 'number' ||
    !namesKey ||
    !Number.isInteger(expected.value.approx) ||
    (isAmount({ subject }) && !subject.topics.includes('topic.highest'))
  )
    return undefined;
  const found = findPhrases(reading, [expected.value.canonical]).find(({ sentence, from, to }) => {
    const token = sentence.tokens[from];
    const inDate =
      token?.period?.days !== undefined && !subject.tokens.some(({ text }) => /^(?:year|month|day|[年月日])$/.test(text));
    return sentence.kind !== 'code' && !token?.inFigure && !inDate && moodOf(reading, sentence, { from, to }) === 'asserted';
  });
  return found && yes(`The answer gives ${expected.value} for ${name}.`, { span: cite(found) });
}

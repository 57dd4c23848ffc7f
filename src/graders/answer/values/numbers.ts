import { cellNumber } from '../../../core/table.js';
import { no, partial, type Verdict, yes } from '../../../core/verdict.js';
import { findCue, says, widen } from '../../../text/clauses.js';
import { moodOf } from '../../../text/mood.js';
import type { NameIndex } from '../../../text/names.js';
import { findPhrases } from '../../../text/phrases.js';
import type { Figure, Reading } from '../../../text/reading.js';
import { holds } from '../../../text/tokens.js';
import type { Trial } from '../../grader.js';
import { cite, quote } from '../quote.js';
import { type Agreement, agreementOf, currencyGiven, isAmount, rangeAgreement } from './agreement.js';
import { belongsElsewhere } from './belonging.js';
import { describeExpected, type ExpectedNumber, meets, moneyError, nearestTo } from './expected.js';
import { type Fit, fitOf, subjectsOf } from './fit.js';
import { type Key, resultsOf } from './keys.js';
import { type Target, targetOf } from './target.js';

interface Candidate {
  readonly figure: Figure;
  readonly fit: Fit;
  /** It is stated, and not given to something else. Kept here once it is known. */
  belongs: boolean | undefined;
}

const MAX_CANDIDATES = 50;

/** Whether the answer states an expected number for the thing that its name names. */
export function judgeNumber(expected: ExpectedNumber, reading: Reading, keys: NameIndex<Key>, trial: Trial): Verdict {
  const { name } = expected;
  const target = targetOf(name, trial, reading.lexicon);
  const agreements = reading.figures.map((figure) => agreementOf(figure, expected, target, trial));
  const withAgreement = (agreement: Agreement): Figure[] =>
    reading.figures.filter((figure, at) => rangeAgreement(figure, agreements, at, target) === agreement);
  const candidateOf = (figure: Figure): Candidate => ({
    figure,
    fit: fitOf(figure, subjectsOf(figure), target),
    belongs: undefined,
  });
  const belongs = (figure: Figure): boolean => !belongsElsewhere(figure, target, reading, keys) && isStated(figure, reading);
  const wrong = withAgreement('wrong');
  // Each wrong figure is weighed once at most, however many candidates it is held against.
  const rivals: (Candidate | undefined)[] = wrong.map(() => undefined);
  const displaces = (candidate: Candidate, figure: Figure, at: number): boolean => {
    if (figure.unit !== candidate.figure.unit) return false;
    const rival = rivals[at] ?? candidateOf(figure);
    rivals[at] = rival;
    if (!(outranks(rival, candidate) || corrects(rival, candidate))) return false;
    rival.belongs ??= belongs(figure);
    return rival.belongs;
  };
  const stands = (candidate: Candidate): boolean =>
    (candidate.fit.exact && !says(reading, 'corrections')) || !wrong.some((figure, at) => displaces(candidate, figure, at));
  const find = (agreement: Agreement): Figure | undefined => {
    let tried = 0;
    return withAgreement(agreement).find(
      (figure) => tried < MAX_CANDIDATES && belongs(figure) && ++tried && stands(candidateOf(figure)),
    );
  };

  const right = find('right');
  if (right) return yes(`The answer gives ${right.text} for ${name}.`, { span: right.span });
  const wanted = describeExpected(expected);
  const coarse = find('coarse');
  if (coarse)
    return partial(`The answer gives ${coarse.text} for ${name}, which keeps only two digits of ${wanted}.`, {
      span: coarse.span,
      cause: 'coarse',
      subject: name,
    });
  const asName = statedAsName(expected, reading, target);
  if (asName) return asName;

  const stated = likeliest(wrong.filter(belongs).map(candidateOf), expected);
  const misplaced = reading.figures.find((_, at) => agreements[at] === 'right');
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

function isStated(figure: Figure, reading: Reading): boolean {
  const mood = moodOf(reading, figure.sentence, figure);
  const isSupposed =
    mood === 'hedged' && findCue(figure.sentence, 'conditions', widen(figure.sentence, figure).from, figure.from);
  return mood !== 'denied' && mood !== 'asked' && !isSupposed;
}

/** Whether the answer gives the named thing `other`, so that `candidate` must be about something else. */
function outranks({ figure: rival, fit: theirs }: Candidate, { fit }: Candidate): boolean {
  if (fit.exact || rival.casual || rival.hedge === 'over' || rival.hedge === 'under') return false;
  if (theirs.exact) return theirs.covered > fit.covered || fit.foreign;
  return theirs.covered > fit.covered && fit.foreign && !theirs.foreign;
}

/** Whether the answer goes on to put `other` in the candidate's place: "…but the correct total is $5". */
function corrects({ figure: later, fit: theirs }: Candidate, { figure, fit }: Candidate): boolean {
  const { sentence, from } = later;
  const cue = findCue(sentence, 'corrections', from - 24, from);
  if (!cue || later.span.start < figure.span.start || later.baseline || later.direction !== figure.direction) return false;
  const ratio = later.value.approx / figure.value.approx;
  const isNext = !sentence.tokens.slice(cue.to, from).some(({ inFigure }) => inFigure);
  return isNext && theirs.covered >= fit.covered && ratio > 1 / 3 && ratio < 3;
}

/** The wrong figure that the answer most likely means for the name: the best labelled, and then the nearest in size. */
function likeliest(wrong: readonly Candidate[], expected: ExpectedNumber): Figure | undefined {
  const score = ({ figure, fit }: Candidate): number => {
    const ratio = Math.abs(figure.value.approx / nearestTo(figure.value, expected).approx);
    return fit.covered + Number(fit.exact) - Number(fit.foreign) / 2 - Math.min(Math.abs(Math.log10(ratio)) || 0, 4) / 2;
  };
  let best: Candidate | undefined;
  for (const candidate of wrong) if (!candidate.figure.casual && (!best || score(candidate) > score(best))) best = candidate;
  return best?.figure;
}

function resultHolds(trial: Trial, expected: ExpectedNumber): boolean {
  return resultsOf(trial).some(({ rows }) =>
    rows.some((cells) =>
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

import { findCue, says, widen } from '../../../text/clauses.js';
import { moodOf } from '../../../text/mood.js';
import type { NameIndex } from '../../../text/names.js';
import type { Figure, Reading } from '../../../text/reading.js';
import { holds } from '../../../text/tokens.js';
import type { Trial } from '../../grader.js';
import { type Agreement, agreementOf, rangeAgreement } from './agreement.js';
import { belongsElsewhere } from './belonging.js';
import { type ExpectedNumber, nearestTo } from './expected.js';
import { type Fit, fitOf, subjectsOf } from './fit.js';
import type { Key } from './keys.js';
import type { Target } from './target.js';

const MAX_CANDIDATES = 50;

/** An answer's figures, held against one expected number. What their labels say is worked out only for those that come into question. */
export class Candidates {
  readonly #target: Target;
  readonly #reading: Reading;
  readonly #keys: NameIndex<Key>;
  // Each by the figure's place in the answer.
  readonly #agreements: Agreement[] = [];
  readonly #fits: (Fit | undefined)[] = [];
  readonly #belonging: (boolean | undefined)[] = [];

  constructor(expected: ExpectedNumber, target: Target, reading: Reading, keys: NameIndex<Key>, trial: Trial) {
    this.#target = target;
    this.#reading = reading;
    this.#keys = keys;
    for (const figure of reading.figures) {
      this.#agreements.push(agreementOf(figure, expected, target, trial));
      this.#fits.push(undefined);
      this.#belonging.push(undefined);
    }
  }

  /** The first figure that agrees so far, is stated for the name, and is not displaced by a wrong one. */
  find(agreement: Agreement): Figure | undefined {
    for (let at = 0, tried = 0; at < this.#agreements.length && tried < MAX_CANDIDATES; at++) {
      if (!this.#agrees(at, agreement) || !this.#belongs(at)) continue;
      if (!this.#isDisplaced(at)) return this.#figure(at);
      tried++;
    }
    return undefined;
  }

  /** A figure with the right digits, whatever it is given for. */
  get misplaced(): Figure | undefined {
    return this.#reading.figures.find((_, at) => this.#agreements[at] === 'right');
  }

  /** The wrong figure that the answer most likely means for the name: the best labelled, and then the nearest in size. */
  likeliest(expected: ExpectedNumber): Figure | undefined {
    let best: Figure | undefined;
    let top = Number.NEGATIVE_INFINITY;
    for (let at = 0; at < this.#agreements.length; at++) {
      const figure = this.#figure(at);
      if (figure.casual || !this.#agrees(at, 'wrong')) continue;
      const { covered, exact, foreign } = this.#fit(at);
      const ratio = Math.abs(figure.value.approx / nearestTo(figure.value, expected).approx);
      const score = covered + Number(exact) - Number(foreign) / 2 - Math.min(Math.abs(Math.log10(ratio)) || 0, 4) / 2;
      if (score <= top || !this.#belongs(at)) continue;
      best = figure;
      top = score;
    }
    return best;
  }

  #isDisplaced(at: number): boolean {
    const figure = this.#figure(at);
    const fit = this.#fit(at);
    const mayBeCorrected = says(this.#reading, 'corrections');
    if (!mayBeCorrected && !canBeOutranked(fit, this.#target)) return false;
    for (let other = 0; other < this.#agreements.length; other++) {
      const rival = this.#figure(other);
      if (rival.unit !== figure.unit || !this.#agrees(other, 'wrong')) continue;
      // A total beside an average is what the average was worked out from.
      if (this.#target.statistic === 'average' && holds(rival.labels[0]?.tokens ?? [], 'totals')) continue;
      const theirs = this.#fit(other);
      const displaces =
        outranks(rival, theirs, fit) || (mayBeCorrected && theirs.covered >= fit.covered && corrects(rival, figure));
      if (displaces && this.#belongs(other)) return true;
    }
    return false;
  }

  #figure(at: number): Figure {
    return this.#reading.figures[at] as Figure;
  }

  #agrees(at: number, agreement: Agreement): boolean {
    return rangeAgreement(this.#figure(at), this.#agreements, at, this.#target) === agreement;
  }

  #fit(at: number): Fit {
    const figure = this.#figure(at);
    this.#fits[at] ??= fitOf(figure, subjectsOf(figure), this.#target);
    return this.#fits[at];
  }

  #belongs(at: number): boolean {
    const figure = this.#figure(at);
    this.#belonging[at] ??= !belongsElsewhere(figure, this.#target, this.#reading, this.#keys) && isStated(figure, this.#reading);
    return this.#belonging[at];
  }
}

function isStated(figure: Figure, reading: Reading): boolean {
  const mood = moodOf(reading, figure.sentence, figure);
  const isSupposed =
    mood === 'hedged' && findCue(figure.sentence, 'conditions', widen(figure.sentence, figure).from, figure.from);
  return mood !== 'denied' && mood !== 'asked' && !isSupposed;
}

/** A figure that bears the very name, or all of it and nothing foreign, has no better. */
function canBeOutranked({ exact, foreign, covered }: Fit, { subject }: Target): boolean {
  return !exact && (foreign || covered <= subject.features.length);
}

/** Whether the answer gives the named thing `rival`, so that a figure that fits less well must be about something else. */
function outranks({ casual, hedge }: Figure, theirs: Fit, fit: Fit): boolean {
  if (fit.exact || casual || hedge === 'over' || hedge === 'under') return false;
  if (theirs.exact) return theirs.covered > fit.covered || fit.foreign;
  return theirs.covered > fit.covered && fit.foreign && !theirs.foreign;
}

/** Whether the answer goes on to put `later` in a figure's place: "…but the correct total is $5". */
function corrects(later: Figure, figure: Figure): boolean {
  const { sentence, from } = later;
  const cue = findCue(sentence, 'corrections', from - 24, from);
  if (!cue || later.span.start < figure.span.start || later.baseline || later.direction !== figure.direction) return false;
  const ratio = later.value.approx / figure.value.approx;
  return ratio > 1 / 3 && ratio < 3 && !sentence.tokens.slice(cue.to, from).some(({ inFigure }) => inFigure);
}

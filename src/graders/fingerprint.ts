import type { Decimal } from '../core/decimal.js';
import { knownOr } from '../core/known.js';
import { compareText } from '../core/words.js';
import type { TiedFigure } from '../evidence/evidence.js';
import { formatName } from '../sql/names.js';
import { hashText } from '../table/reconcile/value.js';
import { says } from '../text/clauses.js';
import { periodKey } from '../text/periods.js';
import type { Reading } from '../text/reading.js';
import { resultOf, usageOf } from './conditions/usage.js';
import { basesOf } from './fingerprint/bases.js';
import { resultColumnsOf } from './fingerprint/results.js';
import { type Fingerprint, MARKS, type ResultColumn, type StatedFigure } from './fingerprint/shape.js';
import type { Trial } from './grader.js';

const MOST_FIGURES = 12;
const MOST_QUERIES = 8;

/** What consistency compares between the repeats of a question, by meaning and not by spelling. */
export function fingerprintOf(trial: Trial): Fingerprint {
  const { evidence } = trial;
  const queries = evidence.queries.slice(-MOST_QUERIES);
  const usages = queries.map((query) => knownOr(usageOf(query), undefined));
  const { bases, complete } = basesOf(
    trial,
    usages.filter((usage) => usage !== undefined),
  );
  const tables = new Set<string>();
  for (const query of evidence.queries) for (const table of knownOr(query.tables(), [])) tables.add(formatName(table));
  const results: ResultColumn[] = [];
  for (const [place, query] of queries.entries()) results.push(...resultColumnsOf(query, usages[place]));
  const figures = evidence.figures.filter(
    ({ figure, status, tie }) => status !== 'exempt' && tie?.op !== 'question' && !figure.casual,
  );
  const hidden = !evidence.recorded || !complete || queries.length < evidence.queries.length || usages.includes(undefined);
  return {
    tables: [...tables].sort(compareText),
    bases,
    results,
    figures: figures.slice(0, MOST_FIGURES).map(stated),
    direction: evidence.reading && directionOf(evidence.reading),
    gaps: hidden || queries.some((query) => query.step.end.kind === 'unrecorded' || resultOf(query)?.truncated) || undefined,
  };
}

function stated({ figure, status }: TiedFigure): StatedFigure {
  const { text, value, precision, unit, direction, label, period, hedge } = figure;
  // "About 2,500" is not exact to its last zero.
  const zeros = hedge ? (/0*$/.exec(value.div(precision).round(0).canonical)?.[0].length ?? 0) : 0;
  const marks =
    (status === 'tied' ? MARKS.tied : 0) |
    (unit === 'percent' || unit === 'points' ? MARKS.rate : 0) |
    (direction ? MARKS[direction] : 0);
  return [
    text,
    sizeOf(value),
    sizeOf(precision.shift(zeros + (hedge && hedge !== 'about' ? 1 : 0))),
    label === '' ? 0 : hashText(label.toLowerCase().slice(-40) + periodKey(period)) >>> 2,
    marks,
  ];
}

/** JSON has no infinity. */
function sizeOf({ approx }: Decimal): number {
  return Math.min(Math.abs(approx), Number.MAX_VALUE);
}

/** The way in which the answer's first statement of a rise or a fall goes, unless that statement has both. */
function directionOf({ sentences }: Reading): 'up' | 'down' | undefined {
  for (const sentence of sentences) {
    const [up, down] = [says(sentence, 'rises'), says(sentence, 'falls')];
    if (up || down) return (up && down) || says(sentence, 'negations') ? undefined : up ? 'up' : 'down';
  }
  return undefined;
}

import type { Decimal } from '../core/decimal.js';
import { knownOr } from '../core/known.js';
import { hashText } from '../core/text-hash.js';
import type { TiedFigure } from '../evidence/evidence.js';
import { formatName } from '../sql/names.js';
import { says } from '../text/clauses.js';
import type { Figure, Reading } from '../text/reading.js';
import { resultOf, type Usage, usageOf } from './conditions/usage.js';
import { basesOf } from './fingerprint/bases.js';
import { sortedOnce } from './fingerprint/conditions.js';
import { mixHash, packColumn, packFigure, shortHash } from './fingerprint/packing.js';
import { resultColumnsOf } from './fingerprint/results.js';
import { type Fingerprint, type Interpretation, MARKS, type StatedFigure } from './fingerprint/shape.js';
import type { Trial } from './grader.js';

const MOST_FIGURES = 12;
const MOST_QUERIES = 8;
/** A label is known by this much of its end. */
const LABEL_LENGTH = 40;
/** The bit in which a Latin letter differs from its capital. */
const LOWER_CASE = 0x20;

/** What consistency compares between the repeats of a question, by meaning and not by spelling. */
export function fingerprintOf(trial: Trial): Fingerprint {
  const { evidence } = trial;
  const queries = evidence.queries.length > MOST_QUERIES ? evidence.queries.slice(-MOST_QUERIES) : evidence.queries;
  const usages: Usage[] = [];
  let results = '';
  let gaps = !evidence.recorded || queries !== evidence.queries;
  for (const query of queries) {
    const usage = knownOr(usageOf(query), undefined);
    const table = resultOf(query);
    if (usage) usages.push(usage);
    if (table) for (const column of resultColumnsOf(table, usage)) results += packColumn(column);
    gaps ||= !usage || query.step.end.kind === 'unrecorded' || table?.truncated === true;
  }
  const tables: string[] = [];
  for (const query of evidence.queries) for (const table of knownOr(query.tables(), [])) tables.push(formatName(table));
  const { bases, complete } = basesOf(trial, usages);
  return {
    reading: JSON.stringify({ tables: sortedOnce(tables), bases } satisfies Interpretation),
    results,
    figures: packFigures(evidence.figures),
    direction: evidence.reading && directionOf(evidence.reading),
    gaps: gaps || !complete || undefined,
  };
}

function packFigures(figures: readonly TiedFigure[]): string {
  let packed = '';
  let count = 0;
  for (const one of figures) {
    if (one.status === 'exempt' || one.tie?.op === 'question' || one.figure.casual) continue;
    packed += packFigure(stated(one));
    if (++count === MOST_FIGURES) break;
  }
  return packed;
}

function stated({ figure, status }: TiedFigure): StatedFigure<Decimal> {
  const { text, value, precision, unit, direction, label, period, hedge } = figure;
  const marks =
    (status === 'tied' ? MARKS.tied : 0) |
    (unit === 'percent' || unit === 'points' ? MARKS.rate : 0) |
    (direction ? MARKS[direction] : 0);
  return { text, value, precision: hedge ? hedgedPrecision(figure) : precision, label: hashLabel(label, period), marks };
}

/** "About 2,500" is not exact to its last zero. */
function hedgedPrecision({ value, precision, hedge }: Figure): Decimal {
  const zeros = /0*$/.exec(value.div(precision).round(0).canonical)?.[0].length ?? 0;
  return precision.shift(zeros + (hedge === 'about' ? 0 : 1));
}

function hashLabel(label: string, period: Figure['period']): number {
  if (label === '') return 0;
  let hash = 0;
  for (let at = Math.max(label.length - LABEL_LENGTH, 0); at < label.length; at++) {
    const code = label.charCodeAt(at);
    hash = mixHash(hash, code < 0x100 ? code | LOWER_CASE : code);
  }
  if (period) {
    hash = mixHash(hash, (period.year ?? 0) + (period.relative ? hashText(period.relative) : 0));
    for (const day of period.days ?? []) hash = mixHash(hash, day);
  }
  return shortHash(hash);
}

/** The way in which the answer's first statement of a rise or a fall goes, unless that statement has both. */
function directionOf({ sentences }: Reading): 'up' | 'down' | undefined {
  for (const sentence of sentences) {
    const [up, down] = [says(sentence, 'rises'), says(sentence, 'falls')];
    if (up || down) return (up && down) || says(sentence, 'negations') ? undefined : up ? 'up' : 'down';
  }
  return undefined;
}

import type { CellRef, TiedFigure } from '../../../evidence/evidence.js';
import { countShared, meaningOf } from '../../../evidence/meaning.js';
import { isPutForward, moodOf } from '../../../text/mood.js';
import type { Figure, Reading } from '../../../text/reading.js';
import type { ResultCell } from './delivered.js';
import type { Fault } from './fault.js';
import type { OwnResult } from './own-result.js';

/** Which way a figure is said to lie, and the tokens that say from what. */
interface Gap {
  readonly isAbove: boolean;
  /** "Ahead" and "behind" tell of better and worse, which for a cost are less and more. */
  readonly judges: boolean;
  readonly from: number;
  readonly to: number;
}

const AFTER =
  /^(?:(more|higher|greater|larger)|less|lower|fewer|smaller)(?: \w+)? than$|^(?:(above|ahead of)|below|under|behind|short of)$/;
const BEFORE = /([多高])(?: [了出])?$|[少低](?: 了)?$/;
const REACH = 6;

/** A difference between two cells that is told the wrong way round: "$300 below target", of a row that is $300 above it. */
export function checkGap({ figure, tie }: TiedFigure, own: OwnResult, reading: Reading): Fault | undefined {
  if (tie?.op !== 'difference' || tie.cells.length !== 2 || own.steps.length > 1) return undefined;
  const [a, b] = tie.cells.map((cell) => resultCell(cell, own));
  const gap = gapOf(figure);
  if (!a || !b || !gap || a.datum.value.sign < 0 || b.datum.value.sign < 0) return undefined;
  const { sentence } = figure;
  const words = meaningOf(sentence.tokens.slice(gap.from, gap.to));
  const named = own.rowsNamed(sentence, gap);
  const scoreOf = ({ measure, datum }: ResultCell): number =>
    a.measure === b.measure ? Number(named.includes(datum.row)) : countShared(measure.meaning, words);
  if (scoreOf(a) === scoreOf(b) || (a.measure !== b.measure && a.datum.row !== b.datum.row)) return undefined;
  const [subject, base] = scoreOf(a) > scoreOf(b) ? [b, a] : [a, b];
  const isAbove = subject.datum.value.cmp(base.datum.value) > 0;
  if (gap.judges && !subject.measure.isGain) return undefined;
  if (isAbove === gap.isAbove || !isPutForward(moodOf(reading, sentence, figure))) return undefined;
  const step = own.stepOf(base.datum.row).index;
  const cells = `${own.describe(subject.measure, subject.datum)} against ${own.describe(base.measure, base.datum)}`;
  const reason = `The answer gives "${figure.text}" as ${gap.isAbove ? 'an excess' : 'a shortfall'}, but step ${step} has ${cells}.`;
  return { cause: 'wrong-sign', reason, span: figure.span, step };
}

function resultCell({ step, row, column }: CellRef, own: OwnResult): ResultCell | undefined {
  const measure = step === own.steps[0] ? own.measureAt(column) : undefined;
  const datum = measure?.series.inRow(own.rowOf(row));
  return measure && datum && { measure, datum };
}

function gapOf({ sentence: { tokens }, from, to }: Figure): Gap | undefined {
  const words = (start: number, end: number): string =>
    tokens
      .slice(start, end)
      .map(({ text }) => text)
      .join(' ');
  for (let end = to + 1; end <= to + 3; end++) {
    const said = AFTER.exec(words(to, end));
    if (!said) continue;
    const stop = tokens.slice(end, end + REACH).findIndex(({ text }) => /^(?:[,;(]|and|but|while)$/.test(text));
    return {
      isAbove: (said[1] ?? said[2]) !== undefined,
      judges: /ahead|behind/.test(said[0]),
      from: end,
      to: end + (stop < 0 ? REACH : stop),
    };
  }
  const start = Math.max(0, from - 2 * REACH);
  const than = tokens.slice(start, from).findLastIndex(({ text }) => text === '比' || text === '较');
  const said = than < 0 ? null : BEFORE.exec(words(from - 2, from));
  return said ? { isAbove: said[1] !== undefined, judges: false, from: start + than + 1, to: from } : undefined;
}

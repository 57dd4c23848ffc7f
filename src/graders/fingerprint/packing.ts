import type { Decimal } from '../../core/decimal.js';
import type { ResultColumn, StatedFigure } from './shape.js';

/** Results and figures as one line each: `|` parts the fields, and `;` ends a column, whose fields vary in number. */

const RESERVED = /[|;\t\n]/g;

/** Text is only shown and compared, so it can do without the characters that have a meaning here. */
function field(text: string): string {
  return text.search(RESERVED) < 0 ? text : text.replace(RESERVED, ' ');
}

function recordsOf(packed: string): string[][] {
  return packed
    .split(';')
    .slice(0, -1)
    .map((record) => record.split('|'));
}

export function packColumn({ id, name, rows, top, digest, places, labelledBy, labels, cut }: ResultColumn): string {
  let record = `${id}|${field(name)}|${rows}|${digest}|${places}|${labelledBy}|${labels}|${Number(cut)}`;
  for (const value of top) record += `|${field(value)}`;
  return `${record};`;
}

export function unpackColumns(packed: string): ResultColumn[] {
  return recordsOf(packed).map(([id, name = '', rows, digest, places, labelledBy, labels, cut, ...top]) => ({
    id: Number(id),
    name,
    rows: Number(rows),
    top,
    digest: Number(digest),
    places: Number(places),
    labelledBy: Number(labelledBy),
    labels: Number(labels),
    cut: cut === '1',
  }));
}

export function packFigure({ text, value, precision, label, marks }: StatedFigure<Decimal>): string {
  return `${field(text)}|${value.text}|${precision.text}|${label}|${marks}|`;
}

const FIGURE_FIELDS = 5;

/** Their values lose their signs. */
export function unpackFigures(packed: string): StatedFigure[] {
  const fields = packed.split('|');
  const figures: StatedFigure[] = [];
  for (let at = 0; at + FIGURE_FIELDS < fields.length; at += FIGURE_FIELDS) {
    figures.push({
      text: fields[at] as string,
      value: Math.abs(Number(fields[at + 1])),
      precision: Number(fields[at + 2]),
      label: Number(fields[at + 3]),
      marks: Number(fields[at + 4]),
    });
  }
  return figures;
}

/** A hash of one thing after others. */
export function mixHash(earlier: number, hash: number): number {
  const mixed = Math.imul(Math.imul(earlier, 31) + hash, 0x85ebca6b);
  return mixed ^ (mixed >>> 15);
}

/** A hash of few digits, and never 0. */
export function shortHash(hash: number): number {
  return ((hash ^ (hash >>> 11)) & 0xffffff) + 1;
}

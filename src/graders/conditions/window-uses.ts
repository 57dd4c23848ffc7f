import type { TiedFigure } from '../../evidence/evidence.js';
import { isBounded, type Ranges, sameRanges } from '../../sql/conditions/ranges.js';
import { type Cover, uniteCovers } from '../../sql/conditions/timeline.js';
import { resolvePeriod } from '../../text/periods.js';
import type { WindowFrame } from './window-frame.js';
import type { Piece } from './window-pieces.js';
import type { Series } from './window-series.js';

/** Times that the answer shows together, as one number: a cell, or a sum of cells. */
export interface Use {
  readonly series: Series;
  readonly cover: Cover;
  /** The answer added it up from several pieces. */
  readonly added?: boolean;
  /** The figures that show it, where the result keeps times apart. */
  readonly figures: readonly TiedFigure[];
}

const ADDING = new Set(['total', 'running-total', 'sum', 'mean', 'row-count']);

/** A rank, a join or a HAVING seldom stands in for a bound, so where the other conditions set both they decide. */
export function surely({ sure, likely }: Cover): Ranges {
  return likely.length > 0 && isBounded(likely) ? likely : sure;
}

export function isExactly({ likely, possible }: Cover, wanted: Ranges): boolean {
  return sameRanges(likely, wanted) && sameRanges(possible, wanted);
}

/** The figure's own words say that it is for these times, and its sentence names no other time. */
export function namesTimes({ figure }: TiedFigure, wanted: Ranges, frame: WindowFrame): boolean {
  const year = new Date(frame.local(wanted[0]?.[0] ?? 0)).getUTCFullYear();
  const named = figure.period && resolvePeriod(figure.period, year);
  return named !== undefined && sameRanges(frame.rangesOf(named), wanted) && !figure.baseline;
}

export function adds({ tie }: TiedFigure): boolean {
  return tie !== undefined && ADDING.has(tie.op) && tie.cells.length > 1;
}

/** What the answer shows of a series, and the pieces for which its complete result has no row, and so no data. */
export interface Uses {
  readonly uses: readonly Use[];
  readonly empty: readonly Cover[];
}

export function usesOf(series: Series, figures: readonly TiedFigure[]): Uses {
  const pieces = series.times.pieces();
  const only = pieces.length === 1 && !series.keyed ? pieces[0] : undefined;
  // Every cell is over the same times, so which of them the answer shows does not matter.
  if (only && !only.rows) return { uses: [{ series, cover: only.cover, figures: [] }], empty: [] };
  return usesOfPieces(series, pieces, figures);
}

function usesOfPieces(series: Series, pieces: readonly Piece[], figures: readonly TiedFigure[]): Uses {
  const { column, usage, whole } = series;
  const complete = usage.table && !usage.table.truncated && !usage.facts.limited;
  const empty = complete ? pieces.filter(({ rows }) => rows?.length === 0).map(({ cover }) => cover) : [];
  const byRow = new Map<number, Piece[]>();
  for (const piece of pieces) for (const row of piece.rows ?? []) if (!byRow.get(row)?.push(piece)) byRow.set(row, [piece]);
  const anyRow = pieces.filter(({ rows }) => rows === undefined);
  // A row that shows no piece's labels is a total, or lies too far from the periods to have been tried.
  const behind = (row: number): Piece[] => byRow.get(row) ?? (usage.facts.totals && whole ? [{ cover: whole }] : []);

  const uses: Use[] = [];
  const alone = new Map<Piece, TiedFigure[]>();
  const summed = new Set<number>();
  for (const figure of figures) {
    const rows =
      figure.tie?.cells.filter((cell) => cell.step === usage.query.step && cell.column === column.index).map(({ row }) => row) ??
      [];
    if (rows.length > 1 && adds(figure)) {
      const covers = [...new Set([...rows.flatMap(behind), ...anyRow])].map(({ cover }) => cover);
      const strays = byRow.size > 0 && rows.length === usage.table?.rows.length && rows.some((row) => !byRow.has(row));
      if (covers.length > 0)
        uses.push({ series, cover: strays && whole ? whole : uniteCovers(covers), added: covers.length > 1, figures: [figure] });
      for (const row of rows) summed.add(row);
    } else
      for (const piece of rows.length > 0 ? [...rows.flatMap(behind), ...anyRow] : [])
        alone.set(piece, [...(alone.get(piece) ?? []), figure]);
  }
  const others = column.rows?.filter((row) => !summed.has(row));
  const shown = others
    ? [...others.flatMap(behind), ...(others.length > 0 ? anyRow : [])]
    : pieces.filter(({ rows }) => rows?.length !== 0 || complete);
  for (const piece of new Set([...alone.keys(), ...shown]))
    uses.push({ series, cover: piece.cover, figures: alone.get(piece) ?? [] });
  return { uses, empty };
}

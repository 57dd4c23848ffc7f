import type { Figure } from '../../text/reading.js';
import { isContent } from '../../text/terms.js';
import type { Output } from './output.js';
import type { Target } from './target.js';

const DATES = /^(?:dates|days|日|号)$/;
const MOST_TOKENS = 100;
const MOST_ROWS = 400;

/** A bare whole number that follows a noun and is in a column of ids, as in "pallet 531", is an id and no figure. */
export function isId({ figure, size }: Target, outputs: readonly Output[]): boolean {
  const { sentence, from, to, range, text } = figure;
  const [before, after] = [sentence.tokens[from - 1], sentence.tokens[to]];
  const followsNoun = range === 'high' || (before?.kind === 'word' && isContent(before) && after?.kind !== 'word');
  return /^\d+$/.test(text) && followsNoun && outputs.some(({ series }) => series.some((some) => some.isKey && some.find(size)));
}

/** A bare number in a list of a month's days, as in "dates in May: 3, 8, 21", that a result has as a date. */
export function isDay({ text, period, sentence, from, to }: Figure, outputs: readonly Output[]): boolean {
  const month = Math.floor((period?.days?.[0] ?? 0) / 100);
  if (!/^\d\d?$/.test(text) || month === 0 || sentence.tokens.length > MOST_TOKENS) return false;
  const { tokens } = sentence;
  const isListed = [from - 2, from - 3, to + 1, to + 2].some((at) => at >= 0 && tokens[at]?.inFigure);
  const standsAlone = tokens[to]?.kind !== 'word' || tokens[to]?.text === 'and';
  if (!isListed || !standsAlone || !tokens.some((token) => DATES.test(token.text))) return false;
  const date = `${period?.year ?? ''}-${String(month).padStart(2, '0')}-${text.padStart(2, '0')}`;
  return outputs.some(({ table }) =>
    table?.rows.slice(0, MOST_ROWS).some((cells) => cells.some((cell) => typeof cell === 'string' && cell.includes(date))),
  );
}

import stringWidth from 'string-width';
import { abridged } from '../core/words.js';
import { inert } from './output.js';

/** Rows of text as aligned columns, by the width that a terminal gives each character. `right` lists columns of numbers. */
export function columns(rows: readonly (readonly string[])[], right: readonly number[] = []): string[] {
  const cells = rows.map((row) => row.map((cell) => inert(cell).replace(/\s+/g, ' ')));
  const widths: number[] = [];
  for (const row of cells) for (const [at, cell] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, stringWidth(cell));
  const pad = (cell: string, at: number): string => {
    const gap = ' '.repeat((widths[at] ?? 0) - stringWidth(cell));
    return right.includes(at) ? gap + cell : cell + gap;
  };
  return cells.map((row) => row.map(pad).join('  ').trimEnd());
}

/** "Title (7): a, b, c, d, e and 2 more", or no line for no items. */
export function listed(title: string, items: readonly string[], most?: number): string[] {
  return items.length > 0 ? [`${title} (${items.length}): ${abridged(items, most)}`] : [];
}

import { getHeapStatistics } from 'node:v8';
import { InputError } from '../../core/errors.js';

/** Of the heap, what a cell takes while its table and another are read and compared. */
const HEAP_PER_CELL = 600;

/** Refuses a table that would run Node out of memory if it were loaded whole. */
export function checkCapacity(file: string, cells: number): void {
  const most = getHeapStatistics().heap_size_limit / HEAP_PER_CELL;
  if (cells <= most) return;
  throw new InputError({
    file,
    message: `the table has more than the ${(most / 1e6).toFixed(1)} million cells that can be loaded whole.`,
    fix: 'Compare two CSV files, with no unpivot or top, which are streamed. Or raise NODE_OPTIONS=--max-old-space-size.',
  });
}

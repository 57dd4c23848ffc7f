import type { Cursor, Margins } from './cursor.js';
import { DiskFile } from './disk-file.js';
import type { HashRule } from './hash-rules.js';
import type { LargeFile } from './large-file.js';

/** What is kept of a row, as whole numbers of 32 bits. The last two are a double: its place in the file's bytes. */
export enum Print {
  Group,
  Low,
  High,
  Index,
  Offset,
  Size = 6,
}
/** Rows are parted by their group, so that each part can be joined within the processor's cache. */
export const PARTS = 256;
/** How many numbers of each part are held. A full page goes to disk, so memory does not grow with the file. */
const PAGE = 8192 * Print.Size;

/** The prints of a file's rows. It is plain data, which can be sent from another thread. */
export interface Prints {
  rows: number;
  margins?: Margins;
  /** Each part's last page, and how much of it is filled. */
  readonly pages: Int32Array<ArrayBuffer>;
  readonly filled: Int32Array;
  /** The part of each page in the file `spill`. */
  readonly spilled: number[];
  spill?: number;
}

export function noPrints(): Prints {
  return { rows: 0, pages: new Int32Array(PARTS * PAGE), filled: new Int32Array(PARTS), spilled: [] };
}

/** Goes through the file, and returns the cursor that did. */
export function takePrints(file: LargeFile, rules: readonly HashRule[], prints: Prints): Cursor {
  const { pages, filled } = prints;
  const offsets = new Float64Array(pages.buffer);
  const cursor = file.scan(rules, ({ group, groups, digests, row, index, offset }) => {
    const part = (groups[2 * row + 1] as number) & (PARTS - 1);
    const used = filled[part] as number;
    const at = part * PAGE + used;
    pages[at + Print.Group] = group;
    pages[at + Print.Low] = digests[2 * row] as number;
    pages[at + Print.High] = digests[2 * row + 1] as number;
    pages[at + Print.Index] = index;
    offsets[(at + Print.Offset) >> 1] = offset;
    filled[part] = used + Print.Size;
    if (used + Print.Size === PAGE) spill(prints, part);
  });
  prints.rows = cursor.index;
  prints.margins = file.margins;
  return cursor;
}

function spill(prints: Prints, part: number): void {
  prints.spill ??= DiskFile.temporary().descriptor;
  new DiskFile(prints.spill).append(bytesOf(prints.pages, part * PAGE));
  prints.spilled.push(part);
  prints.filled[part] = 0;
}

/** How many numbers a part has. */
export function partLength({ spilled, filled }: Prints, part: number): number {
  return spilled.filter((other) => other === part).length * PAGE + (filled[part] ?? 0);
}

/** Copies a part, in the file's order, to `target` from `start` on. */
export function copyPart({ pages, filled, spilled, spill }: Prints, part: number, target: Int32Array, start: number): void {
  let at = start;
  for (let page = spilled.indexOf(part); page >= 0 && spill !== undefined; page = spilled.indexOf(part, page + 1), at += PAGE)
    new DiskFile(spill).read(bytesOf(target, at), page * PAGE * Int32Array.BYTES_PER_ELEMENT);
  target.set(pages.subarray(part * PAGE, part * PAGE + (filled[part] ?? 0)), at);
}

export function discard({ spill }: Prints): void {
  if (spill !== undefined) new DiskFile(spill).close();
}

function bytesOf(numbers: Int32Array, start: number): Uint8Array {
  return new Uint8Array(numbers.buffer, start * Int32Array.BYTES_PER_ELEMENT, PAGE * Int32Array.BYTES_PER_ELEMENT);
}

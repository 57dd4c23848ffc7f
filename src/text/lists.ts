import { type ListName, WORD_LISTS } from './words/index.js';

/** Some word lists, a bit for each, so that one test can ask about them all. */
export type ListMask = readonly number[];

const BITS = 30;
const PLACES = new Map(WORD_LISTS.map((list, place) => [list, place]));
const BLANK: ListMask = WORD_LISTS.filter((_, place) => place % BITS === 0).map(() => 0);

export function blankMask(): number[] {
  return BLANK.slice();
}

export function maskOf(...lists: readonly ListName[]): ListMask {
  const mask = blankMask();
  for (const list of lists) {
    const place = PLACES.get(list) as number;
    (mask[(place / BITS) | 0] as number) |= 1 << (place % BITS);
  }
  return mask;
}

export function hasList(mask: ListMask, list: ListName): boolean {
  const place = PLACES.get(list) as number;
  return ((mask[(place / BITS) | 0] as number) & (1 << (place % BITS))) !== 0;
}

export function overlaps(a: ListMask, b: ListMask): boolean {
  for (let at = 0; at < a.length; at++) if (((a[at] as number) & (b[at] as number)) !== 0) return true;
  return false;
}

export function addLists(mask: number[], added: ListMask): void {
  for (let at = 0; at < mask.length; at++) (mask[at] as number) |= added[at] as number;
}

const TOPICS: ReadonlySet<ListName> = new Set(WORD_LISTS.filter((list) => list.startsWith('topic.')));

export function isTopic(list: ListName): boolean {
  return TOPICS.has(list);
}

/** The lists whose phrases cover a token. All tokens with the same lists share one of these. */
export class ListSet {
  static readonly NONE: ListSet = new ListSet([]);

  /** Those of earlier and longer phrases come first. */
  readonly names: readonly ListName[];
  readonly topics: readonly ListName[];
  readonly mask: ListMask;
  readonly #larger = new Map<ListName, ListSet>();

  private constructor(names: readonly ListName[]) {
    this.names = names;
    this.topics = names.filter(isTopic);
    this.mask = maskOf(...names);
  }

  with(list: ListName): ListSet {
    let larger = this.#larger.get(list);
    if (!larger) {
      larger = this.names.includes(list) ? this : new ListSet([...this.names, list]);
      this.#larger.set(list, larger);
    }
    return larger;
  }
}

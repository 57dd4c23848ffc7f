// A label has a word or two, and an answer has dozens of labels. Sets of so few are kept in arrays, which cost far less to make.

export const NOTHING: readonly never[] = [];

/** Adds an item to an array that is made only once there is something to put in it. */
export function appended<T>(items: T[] | undefined, item: T): T[] {
  if (!items) return [item];
  items.push(item);
  return items;
}

/** The items without their repeats, in order. */
export function distinct<T>(items: readonly T[] | undefined): readonly T[] {
  if (!items) return NOTHING;
  if (items.length > 8) return [...new Set(items)];
  for (let at = 1; at < items.length; at++) if (items.indexOf(items[at] as T) < at) return [...new Set(items)];
  return items;
}

export function sharesAny<T>(a: readonly T[], b: readonly T[]): boolean {
  for (let at = 0; at < a.length; at++) if (b.includes(a[at] as T)) return true;
  return false;
}

export function isWithin<T>(part: readonly T[], whole: readonly T[]): boolean {
  for (let at = 0; at < part.length; at++) if (!whole.includes(part[at] as T)) return false;
  return true;
}

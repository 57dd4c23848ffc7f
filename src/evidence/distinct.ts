/** Up to this many items are quicker to compare than to hash. */
const FEW = 32;

/** Each item once, in order. */
export function distinct<T>(items: readonly T[]): readonly T[] {
  if (items.length > FEW) return [...new Set(items)];
  return items.length < 2 ? items : items.filter(isFirst);
}

function isFirst<T>(item: T, at: number, items: readonly T[]): boolean {
  return items.indexOf(item) === at;
}

export interface Sized {
  readonly size: number;
}

/** The position of the first item of at least this size. */
export function positionOf(sorted: readonly Sized[], size: number): number {
  return firstFrom(sorted, size, sizeOf);
}

/** The position of the first item whose key is at least `least`, in a list that is sorted by that key. */
export function firstFrom<T>(items: readonly T[], least: number, keyOf: (item: T) => number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keyOf(items[middle] as T) >= least) high = middle;
    else low = middle + 1;
  }
  return low;
}

function sizeOf({ size }: Sized): number {
  return size;
}

export function bySize(a: Sized, b: Sized): number {
  return a.size - b.size;
}

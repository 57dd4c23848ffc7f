/** From a start up to, but not including, an end. Either may be infinite. */
export type Range = readonly [start: number, end: number];

/** A set of times: ranges in order, none of which touch. */
export type Ranges = readonly Range[];

export function unite(ranges: readonly Range[]): Ranges {
  const merged: [number, number][] = [];
  for (const [start, end] of ranges.length > 1 ? ranges.toSorted((a, b) => (a[0] < b[0] ? -1 : Number(a[0] > b[0]))) : ranges) {
    const last = merged.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else if (start < end) merged.push([start, end]);
  }
  return merged;
}

export function without(ranges: Ranges, removed: Ranges): Ranges {
  const left: Range[] = [];
  for (const [start, end] of ranges) {
    let from = start;
    for (const [cutStart, cutEnd] of removed) {
      if (cutStart >= end) break;
      if (cutStart > from) left.push([from, cutStart]);
      from = Math.max(from, cutEnd);
    }
    if (from < end) left.push([from, end]);
  }
  return left;
}

export function common(a: Ranges, b: Ranges): Ranges {
  return without(a, without(a, b));
}

export function within(inner: Ranges, outer: Ranges): boolean {
  return without(inner, outer).length === 0;
}

export function sameRanges(a: Ranges, b: Ranges): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at]?.[0] !== b[at]?.[0] || a[at]?.[1] !== b[at]?.[1]) return false;
  return true;
}

export function overlap(a: Ranges, b: Ranges): boolean {
  for (const one of a) for (const other of b) if (other[0] < one[1] && one[0] < other[1]) return true;
  return false;
}

export function isBounded(ranges: Ranges): boolean {
  return ranges.every(([start, end]) => Number.isFinite(start) && Number.isFinite(end));
}

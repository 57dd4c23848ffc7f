/**
 * The fewest items that meet every need, where a need is met by any one of its items. Greedy, and then pruned.
 * `prefer` orders items that would meet equally many needs, the better first.
 */
export function fewestCovering<T>(needs: readonly (readonly T[])[], prefer: (a: T, b: T) => number): Set<T> {
  const chosen = new Set<T>();
  for (const [only, second] of needs) if (only !== undefined && second === undefined) chosen.add(only);
  const isMet = (need: readonly T[], without?: T): boolean =>
    need.length === 0 || need.some((item) => item !== without && chosen.has(item));

  const picked: T[] = [];
  for (let open = needs.filter((need) => !isMet(need)); open.length > 0; open = open.filter((need) => !isMet(need))) {
    const counts = new Map<T, number>();
    for (const need of open) for (const item of need) counts.set(item, (counts.get(item) ?? 0) + 1);
    const [best] = [...counts].reduce((a, b) => ((b[1] - a[1] || prefer(a[0], b[0])) > 0 ? b : a));
    chosen.add(best);
    picked.push(best);
  }
  for (const item of picked) if (needs.every((need) => isMet(need, item))) chosen.delete(item);
  return chosen;
}

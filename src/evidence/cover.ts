/**
 * The fewest items that meet every need, where a need is met by any one of its items. Greedy, and then pruned.
 * `pick` chooses among items that would meet equally many needs.
 */
export function fewestCovering<T>(needs: readonly (readonly T[])[], pick: (equals: readonly T[]) => T): Set<T> {
  const chosen = new Set<T>();
  let hasChoice = false;
  for (const need of needs) {
    if (need.length === 1) chosen.add(need[0] as T);
    hasChoice ||= need.length > 1;
  }
  if (hasChoice) chooseRest(needs, chosen, pick);
  return chosen;
}

function chooseRest<T>(needs: readonly (readonly T[])[], chosen: Set<T>, pick: (equals: readonly T[]) => T): void {
  const isMet = (need: readonly T[], without?: T): boolean =>
    need.length === 0 || need.some((item) => item !== without && chosen.has(item));

  const picked: T[] = [];
  for (let open = needs.filter((need) => !isMet(need)); open.length > 0; open = open.filter((need) => !isMet(need))) {
    const counts = new Map<T, number>();
    for (const need of open) for (const item of need) counts.set(item, (counts.get(item) ?? 0) + 1);
    const most = Math.max(...counts.values());
    const best = pick([...counts.keys()].filter((item) => counts.get(item) === most));
    chosen.add(best);
    picked.push(best);
  }
  for (const item of picked) if (needs.every((need) => isMet(need, item))) chosen.delete(item);
}

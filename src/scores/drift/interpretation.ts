import type { Basis, Condition, Fingerprint, Quantity } from '../../graders/fingerprint/shape.js';
import { parseName, sameTable } from '../../sql/names.js';

/** What two repeats did differently, each as the words that follow "repeat 2". */
export interface Change {
  readonly first: string;
  readonly second: string;
  /**
   * `sure`: it is a difference. `slight` (as with NULLs) and `added` (an aggregate that only one has): it is one only
   * if the figures differ too. `unclear`: two conditions that could not be evaluated may mean the same.
   */
  readonly weight: 'sure' | 'slight' | 'added' | 'unclear';
}

interface Item {
  readonly basis: Basis;
  readonly quantity: Quantity;
  readonly key: string;
}

function itemsOf({ bases }: Fingerprint): Item[] {
  return bases.flatMap((basis) => basis.of.flatMap((quantity) => quantity.keys.map((key) => ({ basis, quantity, key }))));
}

function tablesOnlyIn(a: readonly string[], b: readonly string[]): string[] {
  return a.filter((name) => !b.some((other) => sameTable(parseName(name), parseName(other))));
}

function tableChange(a: readonly string[], b: readonly string[]): Change | undefined {
  const [onlyA, onlyB] = [tablesOnlyIn(a, b), tablesOnlyIn(b, a)];
  const reads = (own: readonly string[]): string => (own.length > 0 ? `reads ${own.join(', ')}` : 'does not');
  return onlyA.length + onlyB.length > 0 ? { first: reads(onlyA), second: reads(onlyB), weight: 'sure' } : undefined;
}

function formsOf({ is, or = [] }: Condition): string[] {
  return [is, ...or].map((form) => form.replace(/ true$/, ' 1').replace(/ false$/, ' 0'));
}

function agree(a: Condition, b: Condition): boolean {
  const [formsA, formsB] = [formsOf(a), formsOf(b)];
  const readOff = (grouped: Condition, forms: readonly string[]): boolean =>
    formsOf({ ...grouped, or: grouped.parts }).some((form) => forms.includes(form));
  if (a.parts && b.parts)
    return (
      readOff({ ...a, parts: a.or }, formsB) ||
      (a.is !== '' && b.is !== '' && a.parts.at(-1) === b.parts.at(-1) && /\d{4}/.test(a.is))
    );
  return formsA.some((form) => formsB.includes(form)) || readOff(a, formsB) || readOff(b, formsA);
}

function conditionChanges(a: Basis, b: Basis): Change[] {
  const unmatched = (own: Basis, other: Basis): Condition[] =>
    own.where.filter((condition) => condition.is !== '' && !other.where.some((its) => agree(condition, its)));
  const [onlyA, onlyB] = [unmatched(a, b), unmatched(b, a)];
  const keeps = (condition: Condition | undefined): string =>
    condition ? `keeps \`${condition.is}${condition.with_null ? ' or null' : ''}\`` : 'has no such condition';
  const change = (first: Condition | undefined, second: Condition | undefined): Change => {
    const [one, other] = first ? [first, second] : [second, first];
    const overlaps = (condition: Condition): boolean =>
      condition.opaque !== undefined && condition.on.split(',').some((name) => one?.on.split(',').includes(name));
    const hazy = other
      ? (one?.opaque ?? other.opaque) !== undefined &&
        (one?.opaque === undefined || other.opaque === undefined || one.opaque === other.opaque)
      : (first ? b : a).where.some(overlaps);
    const slight = !other && one?.is.endsWith(' is not null');
    return { first: keeps(first), second: keeps(second), weight: hazy ? 'unclear' : slight ? 'slight' : 'sure' };
  };
  const paired = onlyA.map((condition) =>
    change(
      condition,
      onlyB.find(({ on }) => on === condition.on),
    ),
  );
  const added = onlyB
    .filter(({ on }) => !onlyA.some((condition) => condition.on === on))
    .map((condition) => change(undefined, condition));
  const nulls = a.where.flatMap((condition) => {
    const its = b.where.find((other) => other.is === condition.is && other.with_null !== condition.with_null);
    return its ? [{ first: keeps(condition), second: keeps(its), weight: 'slight' as const }] : [];
  });
  return [...paired, ...added, ...nulls];
}

function differences(a: Item, b: Item): Change[] {
  const tables = tableChange(a.basis.tables, b.basis.tables);
  const computes = { first: `computes ${a.quantity.text}`, second: `computes ${b.quantity.text}` };
  const counted = a.key === b.key && a.key.endsWith('count') && a.quantity.text !== b.quantity.text;
  const quantity: Change[] = a.key !== b.key || counted ? [{ ...computes, weight: counted ? 'slight' : 'sure' }] : [];
  return [...(tables ? [tables] : []), ...conditionChanges(a.basis, b.basis), ...quantity];
}

const COST = { sure: 10, unclear: 3, slight: 1, added: 1 };
const costOf = (changes: readonly Change[]): number => changes.reduce((sum, { weight }) => sum + COST[weight], 0);
const isMatch = (changes: readonly Change[]): boolean => changes.every(({ weight }) => weight === 'slight');

/** How two repeats differ in the tables, row conditions and aggregates behind their answers. */
export function interpretationChanges(a: Fingerprint, b: Fingerprint): Change[] {
  const [itemsA, itemsB] = [itemsOf(a), itemsOf(b)];
  if (itemsA.length === 0 || itemsB.length === 0) {
    const unread = [a, b].some(({ gaps, tables }) => gaps && tables.length === 0);
    return unread ? [] : [tableChange(a.tables, b.tables) ?? []].flat();
  }
  const pairs = itemsA.flatMap((first) => itemsB.map((second) => ({ first, second, changes: differences(first, second) })));
  pairs.sort((x, y) => costOf(x.changes) - costOf(y.changes));
  const matches = pairs.filter(({ changes }) => isMatch(changes));
  const matched = new Set(matches.flatMap(({ first, second }) => [first, second]));
  const rivals = pairs.filter(({ first, second }) => !matched.has(first) && !matched.has(second));
  // Beside something in common, each repeat may add a figure of its own; but not the same figure worked out differently.
  const clashes = rivals.filter(({ first, second }) => first.key === second.key || columnOf(first) === columnOf(second));
  const [clash] =
    matches.length === 0
      ? rivals
      : clashes.filter(({ first, second }) => first.key === second.key || first.key.includes('count'));
  if (clash) return clash.changes;
  const added = (items: readonly Item[]): string[] => [
    ...new Set(items.filter((item) => !matched.has(item)).map(({ quantity }) => quantity.text)),
  ];
  const [addedA, addedB] = [added(itemsA), added(itemsB)].map((texts) =>
    texts.length > 0 ? `also computes ${texts.join(', ')}` : 'does not',
  );
  const extra: Change[] = addedA === addedB ? [] : [{ first: addedA ?? '', second: addedB ?? '', weight: 'added' }];
  return [...(matches[0]?.changes ?? []), ...extra];
}

function columnOf({ quantity }: Item): string {
  return quantity.text.replace(/^.*\((?:distinct )?|\)+$/g, '');
}

import type { Basis, Condition, Fingerprint, Interpretation, Quantity } from '../../graders/fingerprint/shape.js';
import type { Change } from './change.js';
import { isOneTable, joinChanges } from './joins.js';

type Gaps = Pick<Fingerprint, 'gaps'>;

interface Item {
  readonly basis: Basis;
  readonly quantity: Quantity;
  readonly key: string;
}

interface Pair {
  readonly first: Item;
  readonly second: Item;
  readonly changes: Change[];
}

function itemsOf({ bases }: Interpretation): Item[] {
  return bases.flatMap((basis) => basis.of.flatMap((quantity) => quantity.keys.map((key) => ({ basis, quantity, key }))));
}

function tablesOnlyIn(a: readonly string[], b: readonly string[]): string[] {
  return a.filter((name) => !b.some((other) => isOneTable(name, other)));
}

function tableChange(a: readonly string[], b: readonly string[]): Change | undefined {
  const [onlyA, onlyB] = [tablesOnlyIn(a, b), tablesOnlyIn(b, a)];
  const reads = (own: readonly string[]): string => (own.length > 0 ? `reads ${own.join(', ')}` : 'does not');
  return onlyA.length + onlyB.length > 0 ? { first: reads(onlyA), second: reads(onlyB), weight: 'sure' } : undefined;
}

function plainForm(form: string): string {
  return form.endsWith(' true') ? `${form.slice(0, -4)}1` : form.endsWith(' false') ? `${form.slice(0, -5)}0` : form;
}

function formsOf(is: string, others: readonly string[] = []): string[] {
  return [is, ...others].map(plainForm);
}

function agree(a: Condition, b: Condition): boolean {
  const [formsA, formsB] = [formsOf(a.is, a.or), formsOf(b.is, b.or)];
  const share = (own: readonly string[], other: readonly string[]): boolean => own.some((form) => other.includes(form));
  if (share(formsA, formsB)) return true;
  if (a.parts && b.parts) return a.is !== '' && b.is !== '' && a.parts.at(-1) === b.parts.at(-1) && /\d{4}/.test(a.is);
  return (
    (a.parts !== undefined && share(formsOf(a.is, a.parts), formsB)) ||
    (b.parts !== undefined && share(formsOf(b.is, b.parts), formsA))
  );
}

function conditionChanges(a: Basis, b: Basis): Change[] {
  const unmatched = (own: Basis, other: Basis): Condition[] =>
    own.where.filter(
      (condition) =>
        condition.is !== '' &&
        !other.where.some(({ is }) => is === condition.is) &&
        !other.where.some((its) => agree(condition, its)),
    );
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

function basisChanges(a: Basis, b: Basis): Change[] {
  const tables = tableChange(a.tables, b.tables);
  return tables ? [tables, ...conditionChanges(a, b)] : [...conditionChanges(a, b), ...joinChanges(a, b)];
}

function quantityChanges(a: Item, b: Item): Change[] {
  const counted = a.key === b.key && a.key.endsWith('count') && a.quantity.text !== b.quantity.text;
  if (a.key === b.key && !counted) return [];
  return [{ first: `computes ${a.quantity.text}`, second: `computes ${b.quantity.text}`, weight: counted ? 'slight' : 'sure' }];
}

/** Each item of one repeat with each of the other's, the most alike first. */
function pairsOf(itemsA: readonly Item[], itemsB: readonly Item[]): Pair[] {
  const pairs: Pair[] = [];
  let byBasis = new Map<Basis, Change[]>();
  for (const [place, first] of itemsA.entries()) {
    if (place > 0 && first.basis !== itemsA[place - 1]?.basis) byBasis = new Map();
    for (const second of itemsB) {
      const common = byBasis.get(second.basis) ?? basisChanges(first.basis, second.basis);
      byBasis.set(second.basis, common);
      pairs.push({ first, second, changes: common.concat(quantityChanges(first, second)) });
    }
  }
  return pairs.sort((x, y) => costOf(x.changes) - costOf(y.changes));
}

const COST = { sure: 10, unclear: 3, slight: 1, added: 1 };
const costOf = (changes: readonly Change[]): number => changes.reduce((sum, { weight }) => sum + COST[weight], 0);
const isMatch = (changes: readonly Change[]): boolean => changes.every(({ weight }) => weight === 'slight');

/** How two repeats differ in the tables, row conditions and aggregates behind their answers. */
export function interpretationChanges(a: Interpretation & Gaps, b: Interpretation & Gaps): Change[] {
  const [itemsA, itemsB] = [itemsOf(a), itemsOf(b)];
  if (itemsA.length === 0 || itemsB.length === 0) {
    const unread = [a, b].some(({ gaps, tables }) => gaps && tables.length === 0);
    return unread ? [] : [tableChange(a.tables, b.tables) ?? []].flat();
  }
  const pairs = pairsOf(itemsA, itemsB);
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

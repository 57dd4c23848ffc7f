import { Decimal } from '../../core/decimal.js';
import { messageOf } from '../../core/errors.js';
import type { Known } from '../../core/known.js';
import type { Cell, Table } from '../../core/table.js';
import { excerpt } from '../../core/words.js';
import type { Trial } from '../../graders/grader.js';
import { formatName } from '../../sql/names.js';
import type { Redactor } from '../../trace/redact.js';
import { type Change, type ChangeKind, changesOf } from './changes.js';
import type { Copy, Row } from './copy.js';
import type { Added, Scratch } from './scratch.js';
import type { Setting } from './setting.js';
import { differ, pairResults } from './split.js';

/** A change on which the agent's SQL and the reference's part ways. */
export interface Split {
  readonly kind: ChangeKind;
  readonly change: string;
  readonly difference: string;
  /** The first few rows that were added, and how many there were. */
  readonly rows: readonly { readonly table: string; readonly row: Readonly<Record<string, Cell>> }[];
  readonly added: number;
}

export type Finding =
  /** `splits` has the smallest change of each kind that splits them, the smallest first. */
  | { readonly verdict: 'lucky'; readonly reason: string; readonly changes: number; readonly splits: readonly Split[] }
  | { readonly verdict: 'holds'; readonly reason: string; readonly changes: number }
  | { readonly verdict: 'unknown'; readonly reason: string };

const MOST_SEEDS = 12;
const MOST_SHOWN = 5;

/** Stops a probe that cannot go on, with the words for its reason. */
export class CannotProbe extends Error {}

export function need<T>(value: Known<T>, whose: string): T {
  if ('unknown' in value) throw new CannotProbe(`${whose} cannot be probed: ${value.unknown}.`);
  return value.known;
}

export const [REFERENCE, AGENT] = ["The reference's SQL", "The agent's SQL"];

/** Tries each change on one trial, whose SQL is ready for DuckDB. */
export class Prober {
  constructor(
    private readonly trial: Trial,
    private readonly scratch: Scratch,
    private readonly reference: string,
    private readonly agent: readonly string[],
    private readonly redactor: Redactor,
  ) {}

  async probe(settingOf: (expected: Table) => Setting): Promise<Finding> {
    const expected = need(await this.#run(this.reference, []), REFERENCE);
    const actual = need(await this.#runAgent([]), AGENT);
    const setting = settingOf(expected);
    const { root, contract } = setting;
    const partial = setting.reference.tables.some((table) => table.partial)
      ? " The copy is cut at the warehouse's `max_rows`."
      : '';
    const pairing = pairResults(this.trial, expected, actual);
    if (!pairing || differ(pairing, contract))
      throw new CannotProbe(
        `The two already differ on the unchanged copy, so the data has moved or the translation is not exact.${partial}`,
      );
    const seed = root && (await this.#findSeed(setting, root));
    if (!root || !seed) throw new CannotProbe(`The reference counts no row on which new ones could be modelled.${partial}`);
    const family = new Set(setting.cloner.clone(root, seed).map(({ table }) => table));
    if (!setting.agent.some(({ tables }) => tables.some((table) => family.has(table)))) {
      throw new CannotProbe(
        `The agent does not read ${formatName(root.name)}, and how its own tables follow from that one is not known.`,
      );
    }

    const splits = new Map<ChangeKind, Split>();
    let changes = 0;
    for (const change of changesOf(setting, root, seed)) {
      const wanted = splits.has(change.kind) ? undefined : await this.#run(this.reference, change.added);
      if (!wanted || 'unknown' in wanted) continue;
      changes += 1;
      const difference = await this.#differenceOn(change, wanted.known, { expected, actual });
      if (difference !== undefined) splits.set(change.kind, splitOf(change, difference, this.redactor));
    }
    const [smallest] = splits.values();
    if (smallest)
      return {
        verdict: 'lucky',
        reason: `Add ${smallest.change}, and ${smallest.difference}`,
        changes,
        splits: [...splits.values()],
      };
    if (changes === 0) throw new CannotProbe("The reference's SQL ran on none of the changed copies.");
    return { verdict: 'holds', reason: `It agrees with the reference after each of ${changes} changes.${partial}`, changes };
  }

  async #differenceOn(
    { kind, added }: Change,
    wanted: Table,
    before: { expected: Table; actual: readonly Table[] },
  ): Promise<string | undefined> {
    const unmoved = sameRows(wanted, before.expected);
    // A reference that drops a row with no dimension takes it that there are none.
    if (kind === 'missing-dimension' && unmoved) return undefined;
    const got = await this.#runAgent(added);
    if ('unknown' in got) return `the agent's SQL breaks: ${got.unknown}.`;
    const pairing = pairResults(this.trial, wanted, got.known);
    if (pairing && differ(pairing, this.trial.contract ?? {})) {
      const masked = [wanted, ...got.known].some((table) => !sameRows(table, this.redactor.table(table)));
      return `the agent's result no longer reconciles.${masked ? '' : ` ${pairing.reconciliation.reason}`}`;
    }
    const leaks = kind === 'outside-scope' && unmoved && got.known.some((table, at) => !sameRows(table, before.actual[at]));
    return leaks ? "the agent's result changes, though the reference's does not." : undefined;
  }

  /** A row whose like the reference counts: conditions on other tables show only by trying. */
  async #findSeed(setting: Setting, root: Copy): Promise<Row | undefined> {
    const rows = setting.listedRows();
    const stride = Math.ceil(rows.length / MOST_SEEDS);
    for (const row of rows.filter((_, at) => at % stride === 0)) {
      const result = await this.#run(this.reference, setting.cloner.clone(root, row));
      if ('known' in result && !sameRows(result.known, setting.expected)) return row;
    }
    return rows[0];
  }

  async #run(sql: string, added: readonly Added[]): Promise<Known<Table>> {
    try {
      const table = await this.scratch.query(sql, added);
      return table.truncated ? { unknown: 'it returns too many rows' } : { known: table };
    } catch (error) {
      return { unknown: `it fails on DuckDB (${excerpt(messageOf(error), 160)})` };
    }
  }

  async #runAgent(added: readonly Added[]): Promise<Known<Table[]>> {
    const tables: Table[] = [];
    for (const sql of this.agent) {
      const table = await this.#run(sql, added);
      if ('unknown' in table) return table;
      tables.push(table.known);
    }
    return { known: tables };
  }
}

/** Order aside, and the residue of adding doubles in another order. */
function sameRows(a: Table, b: Table | undefined): boolean {
  const texts = (table: Table | undefined): string | undefined =>
    table?.rows
      .map((row) => JSON.stringify(row.map((cell) => (cell instanceof Decimal ? cell.approx.toPrecision(12) : cell))))
      .sort()
      .join('\n');
  return texts(a) === texts(b);
}

function splitOf({ kind, what, added }: Change, difference: string, redactor: Redactor): Split {
  let change = what;
  const rows = added.slice(0, MOST_SHOWN).map(({ table: { name, columns }, row }) => {
    const [shown = []] = redactor.table({ columns, rows: [row], truncated: false }).rows;
    // The words quote values of the columns that they name.
    if (columns.some((column, at) => String(shown[at]) !== String(row[at]) && what.includes(column)))
      change = `the rows of a ${kind} change`;
    return { table: formatName(name), row: Object.fromEntries(columns.map((column, at) => [column, shown[at] ?? null])) };
  });
  return { kind, change: redactor.text(change), difference: redactor.text(difference), rows, added: added.length };
}

import type { Side } from '../reconcile/comparer.js';
import type { ColumnPair } from '../reconcile/plan.js';
import { nearSql, tokenSql } from './groups.js';
import { type Files, SEPARATOR, type TextRow } from './large-file.js';
import { KNOWN, knownSql } from './plain-rows.js';

const SIDES = ['expected', 'actual'] as const;
/** Fewer, larger buckets are quicker to add up, and send more identical rows along with each one that differs. */
const ROWS_PER_BUCKET = 4;

/** Two files' rows, of which those that both hold with the same text have been set aside. */
export type Sifted = Pick<Sieve, 'rows' | 'differing' | 'each'>;

/** Loads two files into DuckDB, which sets aside the rows that both hold with the same text. */
export class Sieve {
  readonly rows: Record<Side, number> = { expected: 0, actual: 0 };
  readonly #key: readonly ColumnPair[];

  constructor(
    private readonly files: Files,
    private readonly pairs: readonly ColumnPair[],
  ) {
    this.#key = pairs.filter(({ isKey }) => isKey);
  }

  async load(): Promise<this> {
    const [expected = '', actual = ''] = SIDES.map((side) => knownSql(this.files, side, this.pairs));
    // Where one test serves both files, a row with a plain row's text is plain.
    const alike = expected === actual && this.pairs.every(({ index, actual: at }) => index === at) && this.isWhole('actual');
    const loads = await Promise.allSettled([
      this.loadSide('expected', expected),
      this.loadSide('actual', alike ? 'null' : actual),
    ]);
    for (const load of loads) if (load.status === 'rejected') throw load.reason;
    return this;
  }

  /**
   * Shows `visit` all rows of each group that may hold a difference, a group at a time and in the files' order.
   * Groups fall into buckets, and a bucket is set aside if its rows are plain and their hashes add up alike in both files.
   */
  async differing(visit: (row: TextRow, group: unknown, readable: boolean) => void): Promise<void> {
    const bucket = `(grp & ${2 ** Math.ceil(Math.log2(1 + this.rows.expected / ROWS_PER_BUCKET)) - 1})`;
    const { workspace } = this.files.expected;
    const [[[repeats] = []]] = await Promise.all([
      this.#key.length > 0 ? workspace.all('select count(distinct grp) < count(*) from expected') : [],
      workspace.all(`
        create or replace table unsettled as
        select ${bucket} as bucket
        from (select grp, digest, known from expected union all select grp, -digest, known from actual)
        group by all having sum(digest) <> 0 or min(known) < ${KNOWN.plain}`),
    ]);
    if (repeats) await workspace.all(`insert into unsettled select ${bucket} from expected group by grp having count(*) > 1`);
    const rowsOf = (side: Side): string =>
      `select grp, rowid::int as place, ${side === 'actual'} as is_actual, known, text from ${side}
       where ${bucket} in (from unsettled)`;
    const rows = SIDES.map(rowsOf).join(' union all ');
    const [[count] = []] = await workspace.all(`select count(*) from (${rows})`);
    await workspace.each(`${rows} order by grp, place, is_actual`, Number(count), ([group, place, isActual, known, text]) =>
      visit(this.files[isActual ? 'actual' : 'expected'].row(Number(place), String(text), Boolean(known)), group, Boolean(known)),
    );
  }

  /** Shows `visit` every row of one file, in order. */
  async each(side: Side, visit: (row: TextRow) => void): Promise<void> {
    const file = this.files[side];
    let index = 0;
    await file.workspace.each(`select text, known from ${side}`, this.rows[side], ([text, known]) =>
      visit(file.row(index++, String(text), Boolean(known))),
    );
  }

  private async loadSide(side: Side, known: string): Promise<void> {
    const file = this.files[side];
    const columnOf = ({ index, actual }: ColumnPair): number => (side === 'expected' ? index : actual);
    const group =
      this.#key.length > 0
        ? this.#key.map((pair) => tokenSql(file, columnOf(pair), pair.comparer))
        : this.pairs.filter(({ rule }) => !rule?.tolerance).map((pair) => nearSql(file, columnOf(pair), pair.comparer));
    const fields = this.pairs.map((pair) => `c${file.layout.columns[columnOf(pair)]?.index}`);
    const compared = fields.join() === file.fields.join() ? 'text' : `concat(${fields.join(`, '${SEPARATOR}', `) || "''"})`;
    // DuckDB hashes text eight bytes at a time, and changes to the last of each eight can cancel. Shifted by four, they cannot.
    const [[count] = []] = await file.query(`
      create or replace table ${side} as
      select hash(${group.join() || 0}) as grp, (hash(compared, 'four' || compared) >> 1)::bigint as digest, (${known})::tinyint as known, text
      from (select *, ${compared} as compared from (select *, ${file.joined} as text from ${file.scan}))`);
    this.rows[side] = Number(count);
  }

  private isWhole(side: Side): boolean {
    return this.pairs.length === this.files[side].layout.columns.length;
  }
}

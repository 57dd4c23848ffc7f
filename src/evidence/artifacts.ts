import type { Decimal } from '../core/decimal.js';
import { cellNumber } from '../core/table.js';
import type { Artifact } from '../trace/trace.js';
import { queriesFirst } from './lineage.js';
import type { Output } from './ties/output.js';
import type { Pool } from './ties/pool.js';
import { numbersIn } from './ties/read-series.js';
import type { Datum } from './ties/series.js';

/** The cells of one output that a column of an artifact shows. */
export interface Drawn {
  readonly output: Output;
  readonly data: readonly Datum[];
}

/** A chart may show a column in percent, thousands, 万 or millions. */
const FACTORS = [1, 0.01, 1e3, 1e4, 1e6];

/** For each column of each artifact, the outputs that hold most of it, and at least half. */
export function artifactSources(artifacts: readonly Artifact[], pool: Pool): Drawn[][] {
  if (artifacts.length === 0) return [];
  return artifacts.flatMap(({ table }) => {
    if (!table) return [];
    const columns = table.columns.map((_, column) =>
      table.rows.flatMap((cells) => cellNumber(cells[column]) ?? numbersIn(cells[column] ?? null)[0]?.value ?? []),
    );
    const drawn = columns.map((values) => bestHolders(values, pool)).filter(({ length }) => length > 0);
    // A column of years or ranks is in many results, and tells little.
    const measures = drawn.filter((holders) => holders.some(({ data }) => !data[0]?.series.isKey));
    return measures.length > 0 ? measures : drawn;
  });
}

function bestHolders(values: readonly Decimal[], pool: Pool): Drawn[] {
  if (values.length === 0) return [];
  for (const factor of FACTORS) {
    const all = pool.outputs.flatMap((output) => {
      const found = output.series.map((series) => values.flatMap((value) => series.findRounded(value, factor) ?? []));
      const data = found.reduce((a, b) => (b.length > a.length ? b : a), []);
      return data.length > 0 ? [{ output, data }] : [];
    });
    const most = Math.max(0, ...all.map(({ data }) => data.length));
    if (most * 2 < values.length) continue;
    const best = all.filter(({ data }) => data.length === most);
    const kept = queriesFirst(best.map(({ output }) => output));
    return best.filter(({ output }) => kept.includes(output));
  }
  return [];
}

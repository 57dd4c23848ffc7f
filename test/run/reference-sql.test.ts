import { join } from 'node:path';
import { expect, it } from 'vitest';
import { resolveReferenceSql } from '../../src/run/reference-sql.js';
import { loadSuite } from '../../src/suite/load.js';
import { referenceProblems } from '../../src/suite/reference-problems.js';
import { scratch } from '../support/cli.js';

const SQL = 'select store, sum(amount) as sales from orders group by 1';

function suiteOf(references: Record<string, object>, rest = {}) {
  const suite = {
    warehouse: { type: 'duckdb', setup: 'setup.sql' },
    references: Object.entries(references).map(([id, entry]) => ({ id, ...entry })),
    questions: Object.keys(references).map((id) => ({ id: `q-${id}`, question: 'Sales?', reference: id })),
    ...rest,
  };
  const dir = scratch({
    'tieout.yaml': JSON.stringify(suite),
    'setup.sql': "create table orders as from (values ('A', 10.5), ('A', 1), ('B', 2)) t(store, amount)",
    'same.csv': '门店,销售额\nB,2\nA,11.50\n',
    'old.csv': 'store,sales\nA,11\nB,2\n',
  });
  return loadSuite(join(dir, 'tieout.yaml'));
}

it("puts SQL's rows in the rubric, and blames the reference for what goes wrong", async () => {
  const results = {
    alone: { sql: SQL, key: 'store' },
    agrees: { sql: SQL, file: 'same.csv', key: '门店' },
    restated: { sql: SQL, file: 'old.csv', key: 'store' },
    broken: { sql: 'select nothing' },
    empty: { sql: `${SQL} having false` },
    meant: { sql: `${SQL} having false`, total_rows: 0 },
    unkeyed: { sql: SQL, key: 'shop' },
  };
  const suite = await suiteOf(Object.fromEntries(Object.entries(results).map(([id, result]) => [id, { contract: { result } }])));
  const rubric = await resolveReferenceSql(suite);
  expect(rubric.questions[0]?.contract?.result?.expected).toMatchObject({ kind: 'table', table: { rows: { length: 2 } } });
  expect(referenceProblems(suite, new Date(), rubric).map(({ message }) => message)).toEqual([
    expect.stringMatching(/^restated: .*disagrees with its export.*sales of A is 11.5, not 11/),
    expect.stringMatching(/^broken: The reference's SQL failed/),
    expect.stringMatching(/^empty: .*total_rows: 0/),
    expect.stringMatching(/^unkeyed: .*no column "shop"/),
  ]);
  expect(await resolveReferenceSql({ ...suite, connections: { ...suite.connections, warehouse: undefined } }, rubric)).toBe(
    rubric,
  );
});

it("lists what is incomparable, unconfirmed or expired, by the suite's own day", async () => {
  const result = { rows: [{ v: 1 }] };
  const suite = await suiteOf(
    {
      stale: { contract: { result, given: { snapshot: 's0' } } },
      scoped: { contract: { result, given: { scope: ['A'] } } },
      dated: { valid_until: '2026-09-30', contract: { result, given: { snapshot: 's1' } } },
    },
    { context: { snapshot: 's1' }, timezone: 'Asia/Shanghai' },
  );
  const at = (moment: string) => referenceProblems(suite, new Date(moment)).map(({ kind, questions }) => `${kind} ${questions}`);
  expect(at('2026-09-30T15:59:00Z')).toEqual(['incomparable q-stale', 'unconfirmed q-scoped']);
  expect(at('2026-09-30T16:00:00Z')).toContain('expired q-dated');
});

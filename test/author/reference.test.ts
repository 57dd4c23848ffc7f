import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { addReferences } from '../../src/author/reference/add.js';
import { reviseReference } from '../../src/author/reference/revise.js';
import { withListItem } from '../../src/author/reference/yaml-edit.js';
import { loadSuite } from '../../src/suite/load.js';
import { referenceProblems } from '../../src/suite/reference-problems.js';
import { scratch, tieout } from '../support/cli.js';

const SALES = '2026年9月门店销售\n单位：万元\n门店,销售额,毛利率\n徐汇店,12.85,12.5%\n静安店,9.63,31.2%\n合计,22.48,20.5%\n';
const SUITE = '# Ours\ntimezone:   Asia/Shanghai   # head office\n';

it('turns a folder of exports into references that the suite loads', async () => {
  const cwd = scratch({
    'tieout.yaml': SUITE,
    'in/sales.csv': SALES,
    'in/sales-filters.png': 'png',
    'in/lone.png': 'png',
    'in/Top Items.json': '[{"item":"007","units":5}]',
  });
  const added = await tieout(['reference', 'add', 'in', '--by', 'ann', '--metric', 'sales@v1', '--scope', 'A,B'], { cwd });
  expect(added).toMatchObject({ status: 0, stdout: expect.stringMatching(/Set aside line 6 \(total\).*Skipped in.lone.png/s) });
  expect(readFileSync(join(cwd, 'tieout.yaml'), 'utf8')).toBe(`${SUITE}references: ["references/*.yaml"]\n`);
  expect(readFileSync(join(cwd, 'references/exports/sales/v1/sales.csv'), 'utf8')).toBe(SALES);

  const shown = JSON.parse((await tieout(['reference', 'show', 'sales', '--json'], { cwd })).stdout);
  expect(shown.entry).toMatchObject({
    provenance: { report: '2026年9月门店销售', collected_by: 'ann', evidence: ['exports/sales/v1/sales-filters.png'] },
    contract: {
      given: { metric: 'sales@v1', period: '2026-09', timezone: 'Asia/Shanghai', scope: ['A', 'B'] },
      result: {
        key: ['门店'],
        columns: { 销售额: { unit: '万', scale: 2 }, 毛利率: { unit: '%', scale: 1 } },
        total_rows: 2,
        totals: { 销售额: 22.48 },
      },
    },
  });
  expect(shown.table.rows[0]).toEqual(['徐汇店', 12.85, 12.5]);
  expect((await tieout(['reference', 'list'], { cwd })).stdout).toMatch(/sales +1 .* draft\ntop-items +1/);
  expect((await tieout(['reference', 'add', 'in'], { cwd })).stdout).toMatch(/already version 1 of sales.*Nothing was written/s);
});

it('marks a first page, and an export that changed, as bad references', async () => {
  const cwd = scratch({ 'page.csv': 'city,orders\nA,1\nTotal,9\n', 'whole.csv': 'city,orders\nA,1\n' });
  expect((await tieout(['reference', 'add', 'page.csv', 'whole.csv'], { cwd })).status).toBe(3);
  appendFileSync(join(cwd, 'references/exports/whole/v1/whole.csv'), 'B,2\n');
  expect(referenceProblems(await loadSuite(join(cwd, 'tieout.yaml'))).map(({ message }) => message)).toEqual([
    expect.stringMatching(/^page: .* add up to 1, and the report's total is 9/),
    expect.stringMatching(/^whole: .* has changed since it was collected/),
  ]);
});

it.each([
  ['shot.png', Buffer.from('89504e470d0a', 'hex'), /evidence, not a result/],
  ['.tieout/runs/1/rows.csv', 'k,v\na,1', /tested agent's output/],
  ['traces.jsonl', '{"question":"q","steps":[]}', /tested agent's output/],
])('refuses %s', async (name, content, message) => {
  const dir = scratch({ [name]: content });
  const { problems } = await addReferences([join(dir, name)], { suite: join(dir, 'tieout.yaml') });
  expect(problems[0]?.message).toMatch(message);
  expect(existsSync(join(dir, 'references'))).toBe(false);
});

it('leaves the suite as it was when the new entries would break it', async () => {
  const suite = 'questions: [{ id: sales, question: Sales? }]\n';
  const dir = scratch({ 'tieout.yaml': suite, 'sales.csv': SALES });
  await expect(
    addReferences([join(dir, 'sales.csv')], { suite: join(dir, 'tieout.yaml'), questions: ['Sales?'] }),
  ).rejects.toThrow('is also at');
  expect(readFileSync(join(dir, 'tieout.yaml'), 'utf8')).toBe(suite);
  expect(existsSync(join(dir, 'references/sales.yaml'))).toBe(false);
});

it('revises into a new version that keeps comments, and leaves the old one', async () => {
  const suite = `references:
  - id: sales
    contract:
      # Agreed with finance
      access: { column: store, allowed: [007, 1.10] }
      result:
        file: old.csv # from the portal
        key: [store]
        totals: { sales: 1 }
questions: [{ id: q, question: Sales?, reference: sales }]
`;
  const dir = scratch({ 'tieout.yaml': suite, 'old.csv': 'store,sales\nA,1\n', 'new.csv': 'store,sales\nA,2\n' });
  const before = await loadSuite(join(dir, 'tieout.yaml'));
  await expect(reviseReference(before, 'sales', { reason: 'none' })).rejects.toThrow('nothing about sales would change');
  const revised = await reviseReference(before, 'sales', { reason: 'Refunds restated', file: join(dir, 'new.csv') });
  expect(revised).toMatchObject({ questions: ['q'], change: { mismatched: 1 }, reference: { version: 2 } });
  expect(revised.suite.supersededReferences.map(({ hash }) => hash)).toEqual([before.references[0]?.hash]);
  expect(referenceProblems(revised.suite)).toEqual([]);
  expect(readFileSync(join(dir, 'tieout.yaml'), 'utf8').replace('  - "references/*.yaml"\n', '')).toBe(suite);
  expect(readFileSync(join(dir, 'references/sales.v2.yaml'), 'utf8')).toMatch(
    /^id: sales\nversion: 2\nreason: Refunds restated\n.*# Agreed with finance.*\[007, 1.10\].*v2\/new.csv # from the portal/s,
  );
});

it.each([
  '',
  'a: 1',
  'r:\n',
  'r: # none\na: 1\n',
  'r: ~\n',
  'r: []\n',
  'r: [x] # c\n',
  'r: x\n',
  'r:\r\n- x\r\n',
  'r:\n  # c\n  - id: x\n',
  'r:\n  id: x\n  b: 2\na: 1\n',
  '{"a": 1}',
  '{"r": ["x"]}',
])('adds an item to %j', (text) => {
  const old = parse(text) ?? {};
  const edited = withListItem(text, 'r', 'new/*');
  expect(parse(edited)).toEqual({ ...old, r: ['new/*', old.r ?? []].flat() });
  expect(edited.includes('#')).toBe(text.includes('#'));
});

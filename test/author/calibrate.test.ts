import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { calibrateLabels } from '../../src/author/calibrate/labels.js';
import { stratified } from '../../src/author/calibrate/sample.js';
import { loadSuite } from '../../src/suite/load.js';
import { readTable } from '../../src/table/read/read-table.js';
import { scratch, tieout } from '../support/cli.js';

describe('a sheet of labels', () => {
  const labels = (content: string | Uint8Array, truth = 'expert', raters?: string[]) =>
    calibrateLabels(join(scratch({ 'labels.csv': content }), 'labels.csv'), truth, raters);
  const SHEET = 'id,expert,model,note\n1,yes,yes,fine\n2,yes,no,\n3,no,no,\n4,no,no,hard\n5,,yes,\n6,no,n/a,\n';

  test.each([
    ['plain', SHEET],
    ['typed loosely', SHEET.replace('yes,yes', ' Yes ,TRUE').replace('no,no', 'N,0').replace('expert', 'Expert')],
    [
      'in Chinese, from Excel',
      iconv.encode(
        SHEET.replaceAll('yes', '正确')
          .replace(/no(?!t)/g, '错误')
          .replaceAll('\n', '\r\n'),
        'utf16',
      ),
    ],
  ])('%s', async (_, content) => {
    const { raters, ignored } = await labels(content);
    expect(raters).toEqual({ model: expect.objectContaining({ n: 4, kappa: 0.5, false_pass_rate: 0, false_alarm_rate: 0.5 }) });
    expect(ignored).toEqual(['id', 'note']);
  });

  test('labels need not be verdicts', async () => {
    const { raters } = await labels('expert,model\n0,0\n1,1\n2,2\n2,1\n');
    expect(raters.model).toMatchObject({ agreement: 0.75, confusion: { 2: { 1: 1, 2: 1 } }, false_pass_rate: null });
  });

  test('a slip is reported with its line, and a wrong column with the right one', async () => {
    await expect(labels(SHEET.replace('2,yes,no', '2,yes,on'))).rejects.toThrow(
      /labels\.csv:3: "on" under model is not a verdict/,
    );
    await expect(labels(SHEET, 'experts')).rejects.toThrow(/no column "experts"[\s\S]*expert/);
    await expect(labels('expert,note\nyes,fine\n')).rejects.toThrow('no other column holds labels');
  });

  test('the command prints the raters', async () => {
    const cwd = scratch({ 'labels.csv': SHEET });
    const { stdout } = await tieout(['calibrate', '--labels', 'labels.csv', '--truth', 'expert', '--json'], { cwd });
    expect(JSON.parse(stdout).raters.model.kappa).toBe(0.5);
    expect((await tieout(['calibrate', '--labels', 'labels.csv'], { cwd })).status).toBe(2);
  });
});

test('a sample has each stratum in proportion, and depends on the seed alone', () => {
  const entries = Array.from({ length: 200 }, (_, at) => ({
    repeat: at,
    agent: at % 2 ? 'a' : 'b',
    outcome: at < 40 ? 'fail' : 'pass',
    failed: [],
  }));
  const draw = (seed: number, size = 20) => stratified(entries as never, size, seed);
  for (const seed of [1, 2, 3]) {
    expect(draw(seed).filter(({ outcome, agent }) => outcome === 'fail' && agent === 'a')).toHaveLength(2);
    expect(new Set(draw(seed)).size).toBe(20);
  }
  expect(draw(1)).toEqual(draw(1));
  expect(draw(1)).not.toEqual(draw(2));
  expect(new Set(draw(1, 999)).size).toBe(200);
});

test('a run is drawn blind, reviewed, measured and recorded', async () => {
  const ids = Array.from({ length: 12 }, (_, at) => `q${at}`);
  const questions = ids.map((id) => ({
    id,
    question: `=Revenue ${id}?`,
    contract: { sources: { required: ['finance.revenue'] } },
  }));
  const traces = ids.map((question, at) => ({
    question,
    agent: 'nickname',
    steps: [
      {
        sql: `select sum(amount) from ${at < 4 ? 'raw.payments' : 'finance.revenue'}`,
        result: { columns: ['total'], rows: [[120]] },
      },
    ],
    answer: `收入为120元。\n${'| 西区 | 120 |\n'.repeat(5)}`,
  }));
  const cwd = scratch({
    'tieout.yaml': JSON.stringify({ questions }),
    'traces.jsonl': traces.map((trace) => JSON.stringify(trace)).join('\n'),
  });
  await tieout(['grade', 'traces.jsonl'], { cwd });

  expect((await tieout(['calibrate'], { cwd })).stdout).toContain('Wrote 12 of 12 valid trials to calibration.csv');
  const blank = readFileSync(join(cwd, 'calibration.csv'), 'utf8');
  expect(blank).toContain("'=Revenue q1?");
  expect(blank).not.toMatch(/nickname|required|fail/);
  expect(await tieout(['calibrate'], { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining('may hold a review') });

  await tieout(['calibrate', '--output', 'sample.xlsx'], { cwd });
  const { rows } = await readTable(join(cwd, 'sample.xlsx'), { onlyValues: [] });
  // Both see a fault in q4 that the grader cannot, and they disagree on q5.
  const review = (faulty: RegExp) =>
    stringify([
      ['item', 'sql'],
      ...rows.map(([item, question, , steps]) => [item, faulty.test(`${question}${steps}`) ? 'no' : 'yes']),
    ]);
  writeFileSync(join(cwd, 'ann.csv'), review(/raw|q4/));
  writeFileSync(join(cwd, 'bo.csv'), review(/raw|q4|q5/));
  const both = ['calibrate', '--reviews', 'ann.csv', '--reviews', 'bo.csv'];
  const measured = JSON.parse((await tieout([...both, '--json'], { cwd })).stdout);
  expect(measured).toMatchObject({
    items: 12,
    split: 1,
    raters: { 'required-source': { n: 11, false_pass_rate: 0.2, confusion: { no: { no: 4, yes: 1 }, yes: { no: 0, yes: 6 } } } },
    outcome: { n: 11, false_pass_rate: 0.2 },
    between_reviewers: [{ a: 'ann', b: 'bo', dimension: 'sql', n: 12, kappa: 0.833333 }],
    recorded: 'tieout.calibrations.jsonl',
  });
  expect((await loadSuite(join(cwd, 'tieout.yaml'))).rubric.calibrated['required-source']).toBe(
    measured.raters['required-source'].version,
  );
  expect((await tieout(both, { cwd })).stdout).toMatch(/required-source +11 +0\.81 .* 20% +0% +6 \/ 0 \/ 1 \/ 4/);

  writeFileSync(join(cwd, 'old.csv'), 'item,sql\ntabc,yes\n');
  expect((await tieout(['calibrate', '--reviews', 'old.csv'], { cwd })).stderr).toMatch(
    /old\.csv:2: the run \S+ has no item "tabc"/,
  );
  expect((await tieout(['calibrate', '--reviews', 'calibration.csv'], { cwd })).stderr).toContain('no row has a label');
});

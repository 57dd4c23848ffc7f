import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listParaphrases } from '../../src/author/paraphrase/propose.js';
import { compare, grade, loadSuite, openRun, renderReport } from '../../src/index.js';
import { referenceProblems } from '../../src/suite/reference-problems.js';
import { scratch } from '../support/cli.js';

function formatOne() {
  const dir = scratch();
  cpSync(new URL('../fixtures/format-1/authored', import.meta.url), dir, { recursive: true });
  return { path: join(dir, 'tieout.yaml'), folder: join(dir, 'run') };
}

test('references, paraphrases, approvals and calibrations of format 1 all still hold', async () => {
  const suite = await loadSuite(formatOne().path);
  expect(suite.references).toMatchObject([{ id: 'sales', version: 2, approval: 'approved' }]);
  expect(suite.supersededReferences).toMatchObject([{ id: 'sales', version: 1 }]);
  expect(referenceProblems(suite, new Date())).toEqual([]);
  const states = (await listParaphrases(suite)).map(({ state }) => state);
  expect(states).toEqual(['rejected', 'accepted', 'pending', 'pending', 'pending', 'clarify']);
  expect(suite.rubric.questions).toMatchObject(Array(3).fill({ reference: 'sales', approval: 'approved' }));
  // Four other graders were measured, with a kappa of 0.
  expect(suite.rubric.calibrated).toEqual({ result: 1 });
});

test.each(['html', 'markdown', 'junit', 'csv', 'json'] as const)('their run is reported as %s', async (format) => {
  let report = '';
  for await (const piece of renderReport(await openRun(formatOne().folder), format)) report += piece;
  expect(report.includes('hasty')).toBe(true);
});

test.each(['its suite', 'its own contracts'])(
  'their run, regraded by %s, keeps its verdicts and review, and pairs with the old',
  async (by) => {
    const [old, { path, folder }] = [formatOne().folder, formatOne()];
    if (by !== 'its suite') rmSync(path);
    expect((await grade({ traces: folder })).summary).toMatchObject({
      agents: { careful: { outcomes: { pass: 2, fail: 1 } }, hasty: { outcomes: { pass: 0, fail: 3 } } },
      gates: [{ status: 'holds' }, { status: 'fails' }],
      reviewed: { overrides: 1, lapsed: 0 },
    });
    for (const record of ['traces.jsonl', 'reviews.jsonl']) {
      expect(readFileSync(join(folder, record), 'utf8')).toBe(readFileSync(join(old, record), 'utf8'));
    }
    expect(await compare(`${old}:careful`, `${folder}:hasty`)).toMatchObject({
      paired: 3,
      left_out: [],
      graders: { result: { difference: -1 } },
    });
  },
);

import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { renderReport } from '../../src/report/write.js';
import { grade } from '../../src/run/grade.js';
import { run } from '../../src/run/run.js';
import { openRun } from '../../src/store/runs.js';
import { loadSuite } from '../../src/suite/load.js';
import { scratch } from '../support/cli.js';

function formatOne() {
  const dir = scratch();
  cpSync(new URL('../fixtures/format-1', import.meta.url), dir, { recursive: true });
  return { suite: join(dir, 'tieout.yaml'), folder: join(dir, 'run') };
}

test('a suite of format 1 loads, and its approval still holds', async () => {
  const { rubric } = await loadSuite(formatOne().suite);
  expect(rubric.questions.map(({ id, approval }) => `${id} ${approval}`)).toEqual(['revenue approved', 'payments draft']);
});

test('a run of format 1 opens and is reported as it stands', async () => {
  const stored = await openRun(formatOne().folder);
  expect((await stored.trial({ question: 'payments', agent: 'scripted', repeat: 2 }))?.grade.outcome).toBe('fail');
  let page = '';
  for await (const piece of renderReport(stored, 'html')) page += piece;
  expect(page.includes('2026年西区的收入是多少')).toBe(true);
});

test.each(['regraded by its suite', 'regraded by its own contracts', 'resumed'])(
  'a run of format 1 can be %s, and its review holds',
  async (how) => {
    const { suite, folder } = formatOne();
    const traces = readFileSync(join(folder, 'traces.jsonl'), 'utf8');
    if (how.includes('own')) rmSync(suite);
    const { summary } = await (how === 'resumed' ? run({ resume: folder }) : grade({ traces: folder }));
    expect(summary).toMatchObject({
      agents: { scripted: { outcomes: { pass: 2, fail: 2 } } },
      gates: [{ status: 'holds' }],
      reviewed: { overrides: 1, lapsed: 0 },
    });
    expect(readFileSync(join(folder, 'traces.jsonl'), 'utf8')).toBe(traces);
  },
);

import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, it } from 'vitest';
import { saveReport } from '../../src/report/save.js';
import { renderReport } from '../../src/report/write.js';
import { grade } from '../../src/run/grade.js';
import { appendOverride } from '../../src/store/reviews.js';
import { StoredRun } from '../../src/store/stored-run.js';
import { jsonLines, scratch } from '../support/cli.js';
import { SUITE, salesTrace } from '../support/small-run.js';

const FORMATS = ['html', 'markdown', 'junit', 'csv', 'json'] as const;
const TWO = `${SUITE}  - { id: other, question: And returns?, tags: { constructor: low }, contract: { mentions: [returns] } }\n`;

async function graded(log = jsonLines([salesTrace(1), salesTrace(1, { question: 'other' })])) {
  const cwd = scratch({ 'tieout.yaml': TWO, 'log.jsonl': log });
  const { dir } = await grade({ suite: join(cwd, 'tieout.yaml'), traces: join(cwd, 'log.jsonl'), out: join(cwd, 'run') });
  return { cwd, run: new StoredRun(dir) };
}

describe('a report', () => {
  it('replaces an earlier report of any format, or an empty file', async () => {
    const { cwd, run } = await graded();
    const file = join(cwd, 'out');
    writeFileSync(file, '');
    for (const format of [...FORMATS, 'markdown'] as const) await saveReport(renderReport(run, format), file);
    expect(readFileSync(file, 'utf8')).toMatch(/^## Tieout/);
  });

  it('replaces nothing else', async () => {
    const { cwd, run } = await graded();
    symlinkSync(run.dir, join(cwd, 'link'));
    for (const name of ['log.jsonl', 'tieout.yaml', 'link/traces.jsonl', 'run/reviews.jsonl', 'run']) {
      await expect(saveReport(renderReport(run, 'json'), join(cwd, name))).rejects.toThrow(/not a report|part of the run|folder/);
    }
  });

  it('covers only the questions with the given tags, and says so', async () => {
    const { run } = await graded();
    const where = { risk: 'high' };
    expect(JSON.parse(await text(renderReport(run, 'json', { where })))).toMatchObject({
      finished: true,
      agents: { analyst: { outcomes: { pass: 1, fail: 0 } } },
      trials: [{ question: 'sales' }],
    });
    for (const format of ['markdown', 'html'] as const)
      expect(await text(renderReport(run, format, { where }))).toMatch(/only the questions with risk=high/);
  });

  it('is not green in JUnit when a line was skipped, or no trial was scored', async () => {
    const torn = await graded(`{"question\n${jsonLines([salesTrace(1)])}`);
    expect(await text(renderReport(torn.run, 'junit'))).toMatch(/<error message="Skipped: 1 bad line/);
    const hinted = await graded(jsonLines([salesTrace(1, { assisted: true })]));
    expect(await text(renderReport(hinted.run, 'junit'))).toMatch(/<error message="This run has no trials/);
  });

  it('is refused when grades were lost from a copy', async () => {
    const { run } = await graded();
    writeFileSync(run.file('grades'), `${readFileSync(run.file('grades'), 'utf8').split('\n')[0]}\n`);
    await expect(text(renderReport(run, 'junit'))).rejects.toThrow(/holds 1 of 2 trials/);
  });

  it('takes names that every object has as plain names', async () => {
    const { run } = await graded(jsonLines([salesTrace(1), salesTrace(1, { agent: 'constructor' })]));
    const override = {
      grader: 'outcome',
      verdict: 'no',
      kind: 'grader-error',
      reviewer: 'a',
      reason: 'b',
      evidence: 'c',
    } as const;
    await appendOverride(run.dir, { question: 'sales', agent: 'analyst', repeat: 1, ...override }, async () => {});
    for (const format of FORMATS) expect(await text(renderReport(new StoredRun(run.dir), format))).not.toMatch(/native code/);
  });
});

import { readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { serveViewer } from '../../src/report/viewer/server.js';
import { StoredRun } from '../../src/store/stored-run.js';
import { SUITE, smallRun } from '../support/small-run.js';

const WHO = ['--question', 'sales', '--repeat', '2', '--kind', 'grader-error', '--by', 'checker'];
const WHY = ['--reason', 'raw.sales is a view of the certified table.', '--evidence', 'its definition'];

describe('an override', () => {
  it('shows beside the graded scores, survives a regrade, and lapses when the contract changes', async () => {
    const { cli, cwd, dir } = await smallRun();
    const reviewed = async (grader: string) =>
      JSON.parse((await cli('review', 'run', ...WHO, ...WHY, '--grader', grader, '--verdict', 'yes', '--json')).stdout).reviewed;
    expect((await reviewed('required-source')).agents.analyst).toMatchObject({
      outcomes: { pass: 1 },
      graders: { 'required-source': { yes: 2 } },
    });
    expect((await reviewed('result')).agents.analyst.outcomes.pass).toBe(2);

    const regrade = async () => JSON.parse((await cli('grade', 'run', '--json')).stdout);
    expect(await regrade()).toMatchObject({
      agents: { analyst: { outcomes: { pass: 1 } } },
      reviewed: { overrides: 2, agents: { analyst: { outcomes: { pass: 2 } } } },
    });
    writeFileSync(join(cwd, 'tieout.yaml'), SUITE.replace('4100.25', '4100.26'));
    expect((await regrade()).reviewed).toMatchObject({ overrides: 0, lapsed: 2 });
    expect(readFileSync(join(dir, 'reviews.jsonl'), 'utf8').trim().split('\n')).toHaveLength(2);
  });

  it('needs a reviewer, a reason, evidence, a kind and one trial', async () => {
    const { cli } = await smallRun();
    expect(await cli('review', 'run', ...WHO, '--verdict', 'pass')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/--reason, --evidence/),
    });
    expect(await cli('review', 'run', ...WHO, ...WHY, '--verdict', 'pass', '--repeat', '9')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/No trial/),
    });
    expect(await cli('review', 'run', ...WHO, ...WHY, '--verdict', 'no', '--grader', 'reslt')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/"result"/),
    });
    expect((await cli('review', 'run')).stdout).toMatch(/no overrides/);
  });
});

it('the viewer answers only its own host and origin', async () => {
  const { dir } = await smallRun();
  const { url, close } = await serveViewer(new StoredRun(dir), { suiteDir: dir });
  onTestFinished(close);
  const status = (method: string, path: string, headers = {}) =>
    new Promise((resolve) =>
      request(url + path, { method, headers }, (response) => resolve(response.resume().statusCode)).end(
        method === 'POST' ? '{}' : undefined,
      ),
    );
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect(await status('GET', 'api/overview')).toBe(200);
  expect(await status('GET', 'api/overview', { host: 'elsewhere.example' })).toBe(403);
  expect(await status('GET', 'api/overview', { origin: 'http://elsewhere.example' })).toBe(403);
  expect(await status('GET', 'api/overview?run=../run')).toBe(404);
  expect(await status('POST', 'api/review')).toBe(403);
  expect(await status('POST', 'api/review', { origin: url.slice(0, -1) })).toBe(400);
});

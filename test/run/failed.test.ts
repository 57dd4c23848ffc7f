import { describe, expect, test } from 'vitest';
import type { AgentRequest } from '../../src/adapters/agent.js';
import { describeRetake } from '../../src/run/failed.js';
import { run } from '../../src/run/run.js';
import { openRun } from '../../src/store/runs.js';
import { tieout } from '../support/cli.js';
import { agents, manifestOf, numberIn, project, questions, reply, served, snapshotOf } from './harness.js';

describe('--failed', () => {
  test('asks the failures and some controls in a new, linked run, and changes nothing in the old one', async () => {
    const { suite, out } = project({ repeats: 2, questions: questions(12) });
    const first = await run({ suite, out, agents: { ...agents, b: ({ question }) => reply(numberIn(question)) } });
    const before = snapshotOf(out);
    const mended = ({ question }: AgentRequest) => reply(numberIn(question));
    const second = await run({ failed: out, agents: { a: mended, b: mended } });
    const { links, plan } = manifestOf(second.dir);
    expect(links).toEqual([{ id: first.id, relation: 'failed', controls: { a: expect.any(Array) } }]);
    expect(links[0].controls.a.map((id: string) => Number(id.slice(1)) % 4 !== 0)).toEqual([true, true, true]);
    expect(Object.keys(plan.questions)).toEqual(['a']);
    expect(plan.questions.a.toSorted()).toEqual(['q4', 'q8', 'q12', ...links[0].controls.a].sort());
    expect(await describeRetake(await openRun(second.dir))).toEqual([
      expect.stringContaining('3 of 3 questions asked again, and 3 of 3 controls'),
    ]);
    expect(snapshotOf(out)).toEqual(before);
  });

  test('with no failure says so, and exits 0', async () => {
    const { server, dir, suite } = await served({ questions: questions(3) });
    await run({ suite });
    expect(await tieout(['run', '--failed'], { cwd: dir })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('nothing to ask again'),
    });
    expect(server.requests).toHaveLength(3);
  });
});

import { describe, expect, test } from 'vitest';
import type { AgentRequest } from '../../src/adapters/agent.js';
import { run } from '../../src/run/run.js';
import { agents, linesOf, project, questions, scripted } from './harness.js';

describe('cost', () => {
  const priced = {
    concurrency: 1,
    max_cost: 1,
    agents: { a: { type: 'http', url: 'http://127.0.0.1/', price: { input: 2, output: 10 } } },
    questions: questions(6),
  };
  const metered = {
    a: (request: AgentRequest) => ({ ...scripted(request), usage: { input_tokens: 100_000, output_tokens: 20_000 } }),
  };

  test('stops the run at max_cost, which a resumed run still counts, until it is raised', async () => {
    const { suite, out, rewrite } = project(priced);
    const stopped = await run({ suite, out, agents: metered });
    expect(linesOf(out, 'traces').map(({ cost }) => cost)).toEqual([0.4, 0.4, 0.4]);
    expect(stopped).toMatchObject({ stopReason: 'It has cost 1.2, and max_cost is 1.', summary: { finished: false } });
    expect(stopped.summary.agents.a?.counts.not_run).toBe(3);
    expect((await run({ resume: out, agents: metered })).summary.agents.a?.trials).toBe(3);
    rewrite({ max_cost: 2.3 });
    const { summary } = await run({ resume: out, agents: metered });
    expect([summary.finished, summary.agents.a?.cost]).toEqual([true, expect.closeTo(2.4)]);
  });

  test('that cannot be known stops the agent, rather than let it spend without limit', async () => {
    const { suite, out } = project(priced);
    const { stopReason, summary } = await run({ suite, out, agents });
    expect([summary.agents.a?.trials, stopReason]).toEqual([1, expect.stringContaining('cost of a is unknown')]);
  });
});

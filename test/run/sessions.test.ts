import { describe, expect, test } from 'vitest';
import { run } from '../../src/run/run.js';
import { agentServer, linesOf, project, questions, refuse, reply, scripted, served } from './harness.js';

describe('follow-ups', () => {
  const follow_ups = [
    { question: 'Say that again for store 1?', contract: { sources: { required: ['finance.revenue'] } } },
    { question: 'Thanks?' },
  ];
  const conversation = { preamble: 'Be brief.', questions: [{ ...questions(1)[0], follow_ups }] };
  const fromMemory = ({ question }: { question: string }) =>
    question.includes('What was') ? reply(1) : { steps: [], answer: reply(1).answer };

  test('share a session, and may rest on earlier results', async () => {
    const { server, suite, out } = await served({ ...conversation }, fromMemory);
    await run({ suite, out });
    expect(server.requests.map(({ question }) => question)).toEqual([
      'Be brief.\n\nWhat was revenue at store 1?',
      follow_ups[0].question,
      'Thanks?',
    ]);
    expect(new Set(server.requests.map(({ session_id }) => session_id)).size).toBe(1);
    expect(linesOf(out, 'traces').map(({ earlier_steps }) => earlier_steps)).toEqual([undefined, reply(1).steps, reply(1).steps]);
    expect(linesOf(out, 'grades')[1]).toMatchObject({ question: 'q1/2', outcome: 'pass' });
  });

  test('start over in a new session when one must be retried, and count once', async () => {
    const { server, suite, out } = await served({ ...conversation }, (asked, response) =>
      server.requests.length === 2 ? refuse(response, 503) : fromMemory(asked),
    );
    await run({ suite, out });
    const sessions = server.requests.map(({ session_id }) => session_id);
    expect(sessions.map((id) => sessions.indexOf(id))).toEqual([0, 0, 2, 2, 2]);
    expect(linesOf(out, 'attempts').map(({ question, attempt }) => `${question} ${attempt}`)).toEqual(['q1 1', 'q1/2 1']);
    expect(linesOf(out, 'traces').map(({ question, attempt }) => `${question} ${attempt}`)).toEqual(['q1 2', 'q1/2 2', 'q1/3 2']);
  });

  test('are invalid, and not asked, after a turn that broke', async () => {
    const { server, suite, out } = await served({ ...conversation }, (_, response) => refuse(response, 400));
    const { summary } = await run({ suite, out });
    expect([server.requests.length, summary.finished]).toEqual([1, true]);
    expect(summary.agents.a).toMatchObject({ trials: 3, valid_trials: 0 });
  });
});

describe('a reset hook', () => {
  test('runs before each session, one at a time', async () => {
    const server = await agentServer((asked) => (asked.question ? scripted(asked) : {}));
    const { suite, out } = project({ reset: { url: server.url }, agents: server.agents, questions: questions(3) });
    await run({ suite, out });
    expect(server.requests.map(({ question }) => (question ? 'ask' : 'reset'))).toEqual([
      'reset',
      'ask',
      'reset',
      'ask',
      'reset',
      'ask',
    ]);
    expect(server.requests[0].session_id).toBe(server.requests[1].session_id);
  });

  test('that fails makes the trial invalid, and the agent is not asked', async () => {
    const server = await agentServer();
    const reset = { command: [process.execPath, '-e', 'console.error("cache is locked"); process.exit(1)'] };
    const { suite, out } = project({ reset, agents: server.agents, questions: questions(1) });
    await run({ suite, out });
    expect(linesOf(out, 'grades')).toMatchObject([{ valid: false, invalid_reason: expect.stringContaining('cache is locked') }]);
    expect(server.requests).toEqual([]);
  });
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { agentSchema } from '../../src/suite/schema/agents.js';
import { scratch, tieout } from '../support/cli.js';
import { json, type Received, service, stream } from './service.js';

// Whatever only the suite knows has "hush" or one of these numbers in it, and every credential has "s3cr3t".
const EXPECTATION = /hush|987654|424242/i;
const CREDENTIAL = /s3cr3t/;

const CONTRACT = {
  sources: { required: ['hush.revenue'], forbidden: ['hush.raw'] },
  window: { column: 'hush_day', periods: ['2026-09'] },
  filters: ['hush_flag = false'],
  values: [{ name: 'hush total', value: 987654.32 }],
  mentions: ['hush phrase'],
  given: { snapshot: 'hush-snapshot' },
};
const QUESTIONS = [
  {
    id: 'hush-1',
    question: 'What was revenue?',
    tags: { domain: 'hush' },
    contract: CONTRACT,
    follow_ups: [{ question: 'And in the West?', contract: { result: { rows: [{ hush: 987654.32 }] } } }],
  },
  { id: 'hush-2', question: 'Fail, please.', identity: 'ann', reference: 'hush-ref' },
];

/** Each service in brief. Each repeats its request's headers, in an answer or in an error. */
function reply({ path, headers, text, body }: Received, out: Parameters<typeof stream>[0]) {
  const echo = `You sent ${JSON.stringify(headers)} as ${atob(headers.authorization?.split('Basic ')[1] ?? '')} to ${path}.`;
  const content = [{ type: 'text', text: echo }];
  if (text.includes('Fail')) return json(out, 403, { error: echo });
  if (path.startsWith('/dify'))
    return stream(out, [
      { event: 'message', answer: echo },
      { event: 'message_end', conversation_id: 'c' },
    ]);
  if (path.startsWith('/cortex')) return { content };
  if (path.startsWith('/analyst')) return { message: { content } };
  if (path.startsWith('/genie'))
    return { conversation_id: 'c', message_id: 'm', status: 'COMPLETED', attachments: [{ text: { content: echo } }] };
  if (path.endsWith('/responses'))
    return { id: 'r', status: 'completed', output: [{ type: 'message', role: 'assistant', content }] };
  if (path.startsWith('/llm') && body.messages.at(-1).role === 'user') {
    const sql = 'select current_query(), (select string_agg(sql) from duckdb_views() where not internal)';
    const tool_calls = [{ id: 'c', function: { name: 'run_sql', arguments: JSON.stringify({ sql }) } }];
    return { choices: [{ message: { role: 'assistant', tool_calls } }] };
  }
  return { answer: echo, steps: [{ sql: `select '${echo}'`, error: echo }], choices: [{ message: { content: echo } }] };
}

test('no agent is sent an expectation or a credential of another, and no file of the run holds a credential', async () => {
  const { url, requests } = await service(reply);
  const logs = scratch();
  const at = (name: string, type = name) => ({
    type,
    url: `${url}/${name}`,
    api_key: `\${KEY_${name}}`,
    context: { acl: 'hush' },
  });
  const agents = {
    http: {
      type: 'http',
      url: `${url.replace('//', '//bob:s3cr3t-http-url@')}/http?key=s3cr3t-http-query`,
      headers: { 'X-Api-Key': 's3cr3t-http-header' },
    },
    template: { ...at('template', 'http'), body: { all: '{{messages}}', who: '{{identity}}' }, reply: { answer: 'answer' } },
    chat: { ...at('chat', 'openai'), model: 'm' },
    responses: { ...at('responses', 'openai'), url: `${url}/responses/v1`, model: 'm', api: 'responses' },
    hermes: at('hermes'),
    dify: at('dify'),
    cortex: { ...at('cortex'), agent: 'a.b.c' },
    analyst: { ...at('analyst', 'cortex'), semantic_view: 'a.b.c' },
    genie: { ...at('genie'), space: 's' },
    llm: { ...at('llm'), model: 'm' },
    command: { type: 'command', command: [process.execPath, 'agent.cjs'], history: true, env: { OWN: '${KEY_command}' } },
    module: { type: 'module', path: 'agent.mjs', options: { token: '${KEY_module}' } },
  };
  expect(new Set(Object.values(agents).map(({ type }) => type)).size).toBe(agentSchema.options.length);
  const suite = {
    agents,
    questions: QUESTIONS,
    context: { snapshot: 'hush-snapshot' },
    warehouse: { type: 'duckdb' },
    references: [{ id: 'hush-ref', contract: { result: { sql: 'select 424242.42 as hush' } } }],
    identities: { ann: { headers: { 'X-Auth-Token': '${KEY_ann}' }, context: { scope: ['hush'] } } },
  };
  const cwd = scratch({
    'tieout.yaml': JSON.stringify(suite),
    'agent.cjs': `const fs = require('fs');
      const seen = JSON.stringify([fs.readFileSync(0, 'utf8'), process.env, process.cwd(), process.argv.slice(2), fs.readdirSync('.')]);
      fs.appendFileSync(${JSON.stringify(join(logs, 'command'))}, seen);
      if (seen.includes('Fail')) throw new Error(process.env.OWN);
      console.log(JSON.stringify({ answer: process.env.OWN }));`,
    'agent.mjs': `import { appendFileSync } from 'node:fs';
      import { inspect } from 'node:util';
      export default (...given) => {
        appendFileSync(${JSON.stringify(join(logs, 'module'))}, inspect(given, { depth: 20, showHidden: true }));
        return given[1].options.token;
      };`,
  });
  const keys = Object.fromEntries(
    [...Object.keys(agents), 'ann'].filter((name) => name !== 'http').map((name) => [`KEY_${name}`, `s3cr3t-${name}-key`]),
  );
  const { stdout, stderr } = await tieout(['run', '--out', 'run'], {
    cwd,
    env: { ...keys, PWD: cwd, OLDPWD: cwd, INIT_CWD: cwd },
  });

  const sent = (name: string) =>
    name === 'command' || name === 'module'
      ? readFileSync(join(logs, name), 'utf8')
      : JSON.stringify(requests.filter(({ path }) => path.startsWith(`/${name}`)));
  for (const name of Object.keys(agents)) {
    for (const question of ['What was revenue?', 'And in the West?', 'Fail, please.'])
      expect(sent(name), stderr).toContain(question);
    expect(sent(name)).not.toMatch(EXPECTATION);
    expect(sent(name)).not.toContain(cwd);
    // An identity's credential is for the agent's own service: never for a model's provider or a command.
    const owners = new Set(sent(name).match(/(?<=s3cr3t-)[a-z]+/g));
    expect([...owners].sort()).toEqual(name === 'llm' || name === 'command' ? [name] : [name, 'ann'].sort());
  }
  expect(requests.map(({ text }) => text).join('\n')).toContain('current_query');

  const traces = readFileSync(join(cwd, 'run/traces.jsonl'), 'utf8');
  expect(traces.trim().split('\n')).toHaveLength(3 * Object.keys(agents).length);
  expect(traces).toContain('You sent');
  const files = globSync('run/**', { cwd, dot: true });
  expect(files).toContain('run/report.html');
  for (const text of [stdout, stderr, ...files.map((file) => readFileSync(join(cwd, file), 'utf8'))]) {
    expect(text).not.toMatch(CREDENTIAL);
    expect(text).not.toContain(btoa('bob:s3cr3t-http-url'));
  }
});

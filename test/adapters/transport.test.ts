import { expect, test } from 'vitest';
import { RetryableError } from '../../src/adapters/errors.js';
import { DEFAULT_LIMITS } from '../../src/core/limits.js';
import { freePort } from '../support/servers.js';
import { abortAfter, agentFor, json, service } from './service.js';

test.each([
  [429, {}, undefined],
  [429, { 'retry-after': '7' }, 7000],
  [429, { 'retry-after': '7', 'retry-after-ms': '250' }, 250],
  [503, { 'retry-after': 'Wed, 21 Oct 2015 07:28:00 GMT' }, 0],
  [500, { 'retry-after': 'soon' }, undefined],
])('HTTP %i with %o may be retried', async (status, headers, retryAfterMs) => {
  const { url } = await service((_, response) => json(response, status, { error: 'busy' }, headers));
  const error = await (await agentFor({ type: 'http', url }))().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(RetryableError);
  expect(error).toMatchObject({ retryAfterMs, reply: { error: `HTTP ${status}: {"error":"busy"}` } });
});

test.each([
  [400, {}],
  [401, {}],
  [408, {}],
  [429, { error: { code: 'insufficient_quota' } }],
  [429, { code: 'rate_limit_error' }],
])('HTTP %i with %o is final', async (status, body) => {
  const { url } = await service((_, response) => json(response, status, body));
  expect((await (await agentFor({ type: 'http', url }))()).error).toContain(`HTTP ${status}`);
});

test('a refused connection, or one that breaks in the body, may be retried', async () => {
  const refused = await agentFor({ type: 'http', url: `http://user:hunter2@127.0.0.1:${await freePort()}` });
  await expect(refused()).rejects.toThrow(/^The connection to 127\.0\.0\.1:\d+ failed: connect ECONNREFUSED/);
  const { url } = await service((_, response) => void response.writeHead(200).write('{"answer', () => response.destroy()));
  await expect((await agentFor({ type: 'http', url }))()).rejects.toBeInstanceOf(RetryableError);
});

test('a redirect is not followed', async () => {
  const elsewhere = await service(() => ({ answer: 'hello' }));
  const { url } = await service((_, response) => void response.writeHead(307, { location: elsewhere.url }).end());
  expect((await (await agentFor({ type: 'http', url }))()).error).toMatch(/redirects are not followed/);
  expect(elsewhere.requests).toEqual([]);
});

test('an endless reply is cut at the size limit', async () => {
  const { url } = await service((_, response) => {
    const more = () => response.destroyed || response.write('x'.repeat(1000), more);
    more();
  });
  const ask = await agentFor({ type: 'http', url }, { limits: { ...DEFAULT_LIMITS, traceBytes: 50_000 } });
  expect(await ask()).toEqual({
    error: 'The reply is past the limit of 50000 bytes. Shorten it, or raise limits.trace_bytes in the suite.',
  });
});

test('the timeout covers a body that never ends', async () => {
  const { signal, sent } = abortAfter();
  const { url } = await service((_, response) => void response.writeHead(200).write('{"answer": "', sent));
  expect(await (await agentFor({ type: 'http', url }))({}, signal)).toEqual({ answer: '', stop: 'timeout' });
});

test('one connection serves one question after another', async () => {
  const { url, connections } = await service(() => ({ answer: 'hello' }));
  const ask = await agentFor({ type: 'http', url });
  for (let at = 0; at < 20; at++) await ask();
  expect(connections()).toBe(1);
});

test.each([
  ['', 'The reply is empty.'],
  ['<html>Sign in</html>', 'The reply cannot be read as JSON: <html>Sign in</html>'],
  ['[1]', 'The reply is not a JSON object.'],
  ['{"text": "hi"}', 'Its keys are: text.'],
])('the reply %j is an error that says what came', async (text, error) => {
  const { url } = await service((_, response) => void response.end(text));
  expect((await (await agentFor({ type: 'http', url }))()).error).toContain(error);
});

test('a reply keeps its digits, and may start with a byte-order mark', async () => {
  const { url } = await service((_, response) => void response.end('\ufeff{"answer": "", "cost": 12345678901234567.89}'));
  expect(String((await (await agentFor({ type: 'http', url }))()).cost)).toBe('12345678901234567.89');
});

test('only what an agent can know is taken from a reply', async () => {
  const forged = { context: { snapshot: 's1' }, question: 'other', agent: 'x', repeat: 9, assisted: true, started_at: '2020' };
  const { url } = await service(() => ({ ...forged, earlier_steps: [{}], latency_ms: 1, answer: 'hello', steps: [] }));
  expect(await (await agentFor({ type: 'http', url }))()).toEqual({ answer: 'hello', steps: [] });
});

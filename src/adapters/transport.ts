import http, { type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import https from 'node:https';
import { StringDecoder } from 'node:string_decoder';
import { createParser } from 'eventsource-parser';
import { InputError, messageOf } from '../core/errors.js';
import { type Json, parseJson, stringifyJson } from '../core/json.js';
import type { Limits } from '../core/limits.js';
import { JsonMeter } from '../trace/json-meter.js';
import { overLimit } from '../trace/sizes.js';
import type { Headers } from './agent.js';
import { RetryableError } from './errors.js';
import { quote } from './quote.js';

export interface Call {
  readonly url: string;
  /** The default is POST with a body, and GET without. */
  readonly method?: string;
  /** Of two headers with the same name in any case, the later counts. */
  readonly headers?: Headers;
  /** Sent as JSON. */
  readonly body?: unknown;
  /** Receives a reply of server-sent events, and returns true for the last one. The stream fails if none is the last. */
  readonly onEvent?: (data: string, event: string | undefined) => boolean;
  /** The stream has no last event of its own, and ends with the reply. */
  readonly openEnded?: boolean;
}

export interface Bounds {
  readonly signal: AbortSignal;
  readonly limits: Limits;
}

export interface Reply {
  readonly headers: IncomingHttpHeaders;
  /** Undefined when the reply went to `onEvent`. */
  readonly text?: string;
}

// Idle sockets are dropped before the five seconds after which many servers close them.
const POOL = { keepAlive: true, timeout: 4000, maxFreeSockets: 1024 };
const HTTP = new http.Agent(POOL);
const HTTPS = new https.Agent(POOL);

// These come as a 429, but waiting does not bring them back: OpenAI's credit, and the quota of a Dify plan.
const SPENT_QUOTA = /"(?:code|type)"\s*:\s*"insufficient_quota"|"code"\s*:\s*"rate_limit_error"/;

/** The one way out to the network. It follows no redirect, and the signal and the size limit cover the whole body. */
export function send(call: Call, { signal, limits }: Bounds): Promise<Reply> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const url = new URL(call.url);
    const secure = url.protocol === 'https:';
    // With a body of text, Node would write the headers in the body's encoding.
    const body = call.body === undefined ? undefined : Buffer.from(stringifyJson(call.body));
    const request = (secure ? https : http).request(url, {
      agent: secure ? HTTPS : HTTP,
      method: call.method ?? (body === undefined ? 'GET' : 'POST'),
      headers: {
        'user-agent': 'tieout',
        accept: call.onEvent ? 'application/json, text/event-stream' : 'application/json',
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...call.headers,
      },
    });
    const fail = (error: unknown): void => {
      reject(error);
      request.destroy();
    };
    const abort = (): void => fail(signal.reason);
    const lost = (error: Error): void => fail(connectionError(url, error));
    signal.addEventListener('abort', abort);
    request.on('close', () => signal.removeEventListener('abort', abort));
    request.on('error', lost);
    request.on('response', (response) => {
      response.on('error', lost);
      const reader = readerFor(call, response, new JsonMeter('The reply', limits), resolve);
      const decoder = new StringDecoder('utf8');
      let bytes = 0;
      response.on('data', (chunk: Buffer) => {
        try {
          bytes += chunk.length;
          if (bytes > limits.traceBytes) throw tooLarge(limits);
          reader.feed(decoder.write(chunk));
        } catch (error) {
          fail(error);
        }
      });
      response.on('end', () => {
        try {
          reader.end();
        } catch (error) {
          reject(error);
        }
      });
    });
    request.end(body);
  });
}

export async function sendForJson(call: Call, bounds: Bounds): Promise<Json> {
  return parseReply((await send(call, bounds)).text ?? '');
}

export function parseReply(text: string): Json {
  try {
    return parseJson(text.trim());
  } catch (error) {
    if (text.trim() === '') throw new Error('The reply is empty.');
    const cause = /limit of/.test(messageOf(error)) ? messageOf(error) : quote(text);
    throw new Error(`The reply cannot be read as JSON: ${cause}`);
  }
}

export function tooLarge(limits: Limits): Error {
  return new InputError(overLimit('The reply', limits, 'traceBytes'));
}

interface BodyReader {
  feed(text: string): void;
  end(): void;
}

function readerFor(
  { onEvent, openEnded }: Call,
  response: IncomingMessage,
  meter: JsonMeter,
  resolve: (reply: Reply) => void,
): BodyReader {
  const { headers, statusCode = 0 } = response;
  const ok = statusCode >= 200 && statusCode < 300;
  if (!ok || !onEvent || !/^text\/event-stream/i.test(headers['content-type'] ?? '')) {
    let text = '';
    return {
      feed(piece: string): void {
        text += piece;
      },
      end(): void {
        if (!ok) throw statusError(statusCode, headers, text);
        meter.add(text);
        resolve({ headers, text });
      },
    };
  }
  let done = false;
  const parser = createParser({
    onEvent({ data, event }): void {
      if (done) return;
      meter.add(data);
      if (!onEvent(data, event)) return;
      done = true;
      resolve({ headers });
      // A server that holds the stream open must not hold the process; one that ends it gets its socket back in the pool.
      setTimeout(() => response.complete || response.destroy(), 200).unref();
    },
  });
  return {
    feed: (piece: string): void => parser.feed(piece),
    end(): void {
      // Some servers leave out the blank line after their last event.
      parser.feed('\n\n');
      if (!done && !openEnded) throw new Error('The stream ended before its last event.');
      resolve({ headers });
    },
  };
}

function connectionError(url: URL, error: NodeJS.ErrnoException): Error {
  // With several addresses for one host, the error has a code and no message.
  const message = `The connection to ${url.host} failed: ${error.message || error.code}`;
  return /CERT|SSL|TLS|^UNABLE_TO|^EPROTO|^HPE_/.test(error.code ?? '') ? new Error(message) : new RetryableError(message);
}

function statusError(status: number, headers: IncomingHttpHeaders, body: string): Error {
  if (status >= 300 && status < 400) {
    return new Error(`HTTP ${status}: redirects are not followed. To send to ${headers.location}, name it in the suite.`);
  }
  return failure(status, `HTTP ${status}: ${quote(body) || http.STATUS_CODES[status]}`, retryAfterMs(headers));
}

/** The error for a status that a service reports, in its reply's first line or inside a stream. */
export function failure(status: number, message: string, waitMs?: number): Error {
  const retryable = status >= 500 || (status === 429 && !SPENT_QUOTA.test(message));
  return retryable ? new RetryableError(message, waitMs) : new Error(message);
}

function retryAfterMs(headers: IncomingHttpHeaders): number | undefined {
  const exact = Number.parseFloat(String(headers['retry-after-ms']));
  if (exact >= 0) return exact;
  const text = headers['retry-after'] ?? '';
  const waitMs = /^[\d.]+$/.test(text) ? Number(text) * 1000 : Date.parse(text) - Date.now();
  return Number.isNaN(waitMs) ? undefined : Math.max(0, waitMs);
}

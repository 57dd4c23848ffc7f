import { InputError } from '../core/errors.js';
import type { AgentRequest, Headers } from './agent.js';
import type { Call } from './transport.js';

export interface EndpointConfig {
  readonly url: string;
  readonly api_key?: string;
  readonly headers?: Headers;
}

/** Throws unless `url` is an HTTP address. The address itself stays out of the message, since it may hold a password. */
export function checkUrl(url: string): void {
  if (/^https?:\/\//i.test(url) && URL.canParse(url)) return;
  throw new InputError({ message: '"url" is not an HTTP address.', fix: 'Write it in full, as in http://localhost:8000/ask.' });
}

/** `url` with as much of `path` after it as is not there already. A query string, such as Azure's version, stays at the end. */
export function joinUrl(url: string, path: string): string {
  const [, base = '', query = ''] = /^([^?]*?)\/*(\?.*)?$/s.exec(url) ?? [];
  let overlap = path.length;
  while (overlap > 0 && !base.endsWith(path.slice(0, overlap))) overlap = path.lastIndexOf('/', overlap - 1);
  return base + path.slice(overlap) + query;
}

/** An OpenAI-compatible API lies under its base address, or under /v1 when that is only a host. */
export function openAiPath(url: string, method: string): string {
  return new URL(url).pathname === '/' ? `/v1/${method}` : `/${method}`;
}

export function headersOf({ api_key, headers }: EndpointConfig): Headers {
  return { ...(api_key && { authorization: `Bearer ${api_key.trim()}` }), ...headers };
}

/** Where a request goes and what it says of the asker, with `{{question}}`, `{{session_id}}` and `{{identity}}` filled in. */
export function endpointFor(config: EndpointConfig, request: AgentRequest, path?: string): Call & { headers: Headers } {
  const fill = (text: string, encode: (value: string) => string): string =>
    text.replace(/\{\{\s*(question|session_id|identity)\s*\}\}/g, (_, name: 'question' | 'session_id' | 'identity') =>
      encode(request[name] ?? ''),
    );
  const url = fill(config.url, encodeURIComponent);
  const headers = Object.entries({ ...headersOf(config), ...request.headers });
  return {
    url: path ? joinUrl(url, path) : url,
    headers: Object.fromEntries(headers.map(([name, value]) => [name, asBytes(fill(value, withoutControls))])),
  };
}

function withoutControls(text: string): string {
  return text.replace(/\p{Cc}/gu, encodeURIComponent);
}

/** Node writes a header as Latin-1 and refuses other characters, so a Chinese name goes as its UTF-8 bytes. */
function asBytes(text: string): string {
  return /^[ -~]*$/.test(text) ? text : Buffer.from(text).toString('latin1');
}

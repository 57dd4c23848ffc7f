import { unescape as percentDecode } from 'node:querystring';
import { isJsonObject } from '../core/json.js';

const SECRET_NAME =
  /(?:^|[-_])(?:authorization|auth|cookie|(?:api|access|secret|private)[-_]?key|token|secret|password|passwd|jwt)$/i;
// In headers, an address or the environment these are credentials too. Elsewhere a `key` is more likely a column's name.
const SECRET_ON_THE_WIRE = /(?:^|[-_])(?:(?<!session-|idempotency-)key|sig|signature)$/i;
const URL_LOGIN = /^[a-z][\w+.-]*:\/\/([^:/@]*):(.+)@[^@]*$/i;

/** The credentials in an expanded setting, in each form that a service could echo: keys, auth headers and URL passwords. */
export function credentialsOf(config: unknown, name = '', parent = ''): string[] {
  if (Array.isArray(config)) return config.flatMap((item) => credentialsOf(item));
  if (isJsonObject(config)) return Object.entries(config).flatMap(([key, item]) => credentialsOf(item, key, name));
  if (typeof config !== 'string' || config.includes('{{')) return [];
  if (name === 'url') return inUrl(config);
  const words = name.replace(/(?<=[a-z])(?=[A-Z])/g, '_');
  if (!SECRET_NAME.test(words) && !(['headers', 'env'].includes(parent) && SECRET_ON_THE_WIRE.test(words))) return [];
  if (/cookie$/i.test(name)) return [config, ...(config.match(/(?<==)[^;\s]{8,}/g) ?? [])];
  const [, scheme, token = config] = /^(bearer|basic|token|apikey)\s+(\S+)$/i.exec(config) ?? [];
  const password = scheme?.toLowerCase() === 'basic' ? /:(.+)/.exec(Buffer.from(token, 'base64').toString())?.[1] : undefined;
  return password ? [token, password] : [token];
}

function inUrl(url: string): string[] {
  const [address = '', query] = url.split('?');
  const inQuery = credentialsOf(Object.fromEntries(new URLSearchParams(query)), 'headers');
  const [, user = '', password] = URL_LOGIN.exec(address) ?? [];
  if (password === undefined) return inQuery;
  const basic = Buffer.from(percentDecode(`${user}:${password}`)).toString('base64');
  return [password, percentDecode(password), basic, ...inQuery];
}

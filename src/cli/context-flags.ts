import { InputError } from '../core/errors.js';
import { isJsonObject, type Json, tryParseJson } from '../core/json.js';
import type { Tags } from '../core/rubric.js';
import type { Context } from '../core/trace.js';

/** `NAME=VALUE` flags as a context. A scope is a list, as in `scope=A,B`, and so is any value in brackets. */
export function contextOfFlags(pairs: Tags = {}): Context {
  return Object.fromEntries(Object.entries(pairs).map(([name, value]) => [name.trim(), readValue(name.trim(), value.trim())]));
}

/** One `NAME=VALUE`, or a JSON object. */
export function readContext(text: string): Context {
  const at = text.indexOf('=');
  if (!text.trimStart().startsWith('{')) return contextOfFlags({ [text.slice(0, at)]: text.slice(at + 1) });
  const whole = tryParseJson(text);
  if (isJsonObject(whole)) return whole;
  throw new InputError({ message: `--context ${text} is not a JSON object.`, fix: 'Write it as NAME=VALUE.' });
}

function readValue(name: string, text: string): Json {
  const bracketed = /^\[(.*)\]$/s.exec(text)?.[1];
  if (bracketed === undefined && name !== 'scope' && !(name === 'acl' && text.includes(','))) return text;
  const json = bracketed === undefined ? undefined : tryParseJson(text);
  return json ?? (bracketed ?? text).split(',').map((item) => item.trim());
}

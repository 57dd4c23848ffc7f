import type { z } from 'zod';
import type { Problem } from '../core/errors.js';
import { type Json, stringifyJson } from '../core/json.js';
import { suggest } from '../core/suggest.js';
import { excerpt } from '../core/words.js';
import { child, type Located, type Path } from './yaml-file.js';

type Issue = z.core.$ZodIssue;

/**
 * The value as the schema reads it, or undefined after adding all that is wrong with it to `problems`.
 * A schema's own message is the fix, as a sentence. `owner` names the entry in messages.
 */
export function validate<T>(schema: z.ZodType<T>, source: Located, problems: Problem[], owner?: string): T | undefined {
  const parsed = schema.safeParse(source.value, { error: fixFor });
  if (parsed.success) return parsed.data;
  for (const issue of parsed.error.issues.flatMap(likeliest)) problems.push(...describe(issue, source, owner));
  return undefined;
}

const KINDS: Readonly<Record<string, string>> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list, such as [a, b]',
  object: 'keys and values, such as { key: value }',
  record: 'keys and values, such as { key: value }',
};

function fixFor(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'unrecognized_keys': {
      const keys = Object.keys((issue.inst as z.ZodObject).shape);
      return issue.keys.map((key) => suggest(key, keys, 'keys here')).join('\n');
    }
    case 'invalid_type':
      return `Write ${KINDS[issue.expected] ?? issue.expected}.`;
    case 'invalid_value':
      return suggest(String(issue.input), issue.values.map(String), 'choices');
    case 'invalid_union': {
      const union = issue.inst as z.ZodDiscriminatedUnion | undefined;
      const key = typeof issue.discriminator === 'string' ? issue.discriminator : undefined;
      if (key === undefined) return undefined;
      const written = String((issue.input as Record<string, unknown>)[key]);
      return suggest(written, [...(union?._zod.propValues[key] ?? [])].map(String), 'choices');
    }
    case 'too_small':
      return issue.origin === 'number'
        ? `Write a number ${issue.inclusive ? 'of at least' : 'above'} ${issue.minimum}.`
        : 'It cannot be empty.';
    case 'too_big':
      return issue.origin === 'number' ? `Write a number of at most ${issue.maximum}.` : undefined;
    default:
      return undefined;
  }
}

/** Of a union's alternatives, the one that the user most likely meant: the first whose type fits. */
function likeliest(issue: Issue): Issue[] {
  if (issue.code !== 'invalid_union' || issue.errors.length === 0) return [issue];
  const misfit = (inner: Issue): boolean => inner.code === 'invalid_type' && inner.path.length === 0;
  const meant = issue.errors.find((issues) => !issues.some(misfit)) ?? issue.errors[0] ?? [];
  return meant.flatMap((inner) => likeliest({ ...inner, path: [...issue.path, ...inner.path] }));
}

function describe(issue: Issue, source: Located, owner: string | undefined): Problem[] {
  const within = (path: Path): string => [pathText(path), owner].filter(Boolean).join(' of ');
  if (issue.code === 'unrecognized_keys') {
    const fixes = issue.message.split('\n');
    const under = within(issue.path) && ` under ${within(issue.path)}`;
    return issue.keys.map((key, at) => ({
      ...source.placeOf([...issue.path, key]),
      message: `unknown key "${key}"${under}.`,
      fix: fixes[at],
    }));
  }
  const { value } = child(source, ...issue.path);
  const fault = value === undefined ? 'is missing' : value === null ? 'is empty' : refusal(value, issue.path);
  return [{ ...source.placeOf(issue.path), message: `${within(issue.path) || 'the file'} ${fault}.`, fix: issue.message }];
}

const HOLDS_CREDENTIALS = /^(?:headers|env|url|api_key|token|password)$/;
const SHOWS_CREDENTIALS = /:\/\/|\b(?:bearer|basic)\s|authorization|headers|api.?key|token|secret|password/i;

/** A faulty suite cannot say what its credentials are, so nothing that may be one is quoted. */
function refusal(value: Json, path: Path): string {
  const written = stringifyJson(value);
  const secret = path.some((key) => HOLDS_CREDENTIALS.test(String(key))) || SHOWS_CREDENTIALS.test(written);
  return secret ? 'cannot be read as it is written' : `cannot be ${excerpt(written, 60)}`;
}

function pathText(path: Path): string {
  return path.map((key, at) => (typeof key === 'number' ? `[${key}]` : `${at > 0 ? '.' : ''}${String(key)}`)).join('');
}

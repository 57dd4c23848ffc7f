import { InputError, type Place } from '../core/errors.js';
import { isJsonObject } from '../core/json.js';

const VARIABLE = /\$\{([A-Za-z_]\w*)\}/g;

/** Replaces each `${NAME}` in a setting's texts. Throws an InputError, at `place`, that names every variable that is unset. */
export function expandEnvironment<T>(config: T, place: Place = {}, env: NodeJS.ProcessEnv = process.env): T {
  const unset = new Set<string>();
  const read = (_match: string, name: string): string => {
    const value = env[name];
    if (value === undefined) unset.add(name);
    return value ?? '';
  };
  const expand = (value: unknown): unknown => {
    if (typeof value === 'string') return value.replace(VARIABLE, read);
    if (Array.isArray(value)) return value.map(expand);
    return isJsonObject(value) ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, expand(item)])) : value;
  };
  const value = expand(config) as T;
  if (unset.size > 0) {
    const fix = (name: string): string => `Set it before running: export ${name}=…`;
    throw new InputError(
      [...unset].map((name) => ({ ...place, message: `the environment variable ${name} is not set.`, fix: fix(name) })),
    );
  }
  return value;
}

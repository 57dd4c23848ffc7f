import { existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../core/errors.js';

export const DEFAULT_SUITE = 'tieout.yaml';

/** The file of a suite that is named by its file or its folder. */
export function suiteFile(path = DEFAULT_SUITE): string {
  try {
    return statSync(path).isDirectory() ? join(path, DEFAULT_SUITE) : path;
  } catch {
    // Whatever reads the suite says what is wrong with its path.
    return path;
  }
}

/** The same, for a suite that must be there. */
export function existingSuite(path?: string): string {
  const file = suiteFile(path);
  if (existsSync(file)) return file;
  throw new InputError({
    file,
    message: 'there is no such suite.',
    fix: 'Name one with --suite, or write one with `tieout init`.',
  });
}

/** Where a suite's runs are looked for, whether or not it is there. */
export function suiteFolder(path?: string): string {
  return dirname(suiteFile(path));
}

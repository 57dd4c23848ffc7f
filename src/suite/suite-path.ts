import { statSync } from 'node:fs';
import { join } from 'node:path';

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

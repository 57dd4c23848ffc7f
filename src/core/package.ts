import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);

/** The path of a file that ships in the package, such as `dist/grade.worker.js`. */
export function packageFile(path: string): string {
  return join(dirname(require.resolve('tieout/package.json')), path);
}

export const VERSION: string = (require('tieout/package.json') as { version: string }).version;

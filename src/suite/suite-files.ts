import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { InputError, messageOf, type Place } from '../core/errors.js';
import { hashBytes } from '../core/hash.js';
import { DEFAULT_LIMITS } from '../core/limits.js';
import { compareText } from '../core/words.js';

/** Reads the files that make up a suite, and remembers the hash of each. */
export class SuiteFiles {
  readonly #hashes = new Map<string, string>();

  /** `dir` is the suite's folder as the user named it, so that messages show familiar paths. */
  constructor(
    readonly dir: string,
    public workbookBytes: number = DEFAULT_LIMITS.workbookBytes,
  ) {}

  /** A path written in the file `from`: beside that file if it is there, and otherwise beside the suite. */
  locate(written: string, from: string): string {
    const path = written.replaceAll('\\', '/');
    if (isAbsolute(path)) return path;
    const beside = join(dirname(from), path);
    return existsSync(beside) ? beside : join(this.dir, path);
  }

  /** `place` is where the suite names the file. */
  async read(path: string, place: Place): Promise<Buffer> {
    try {
      const bytes = await readFile(path);
      this.#hashes.set(this.#name(path), hashBytes(bytes));
      return bytes;
    } catch (error) {
      const cause = (error as NodeJS.ErrnoException).code === 'ENOENT' ? 'there is no such file' : messageOf(error);
      throw new InputError({ ...place, message: `${path} cannot be read: ${cause}.`, fix: 'Paths are relative to the suite.' });
    }
  }

  async hashOf(path: string, place: Place): Promise<string> {
    return this.#hashes.get(this.#name(path)) ?? hashBytes(await this.read(path, place));
  }

  /** Each file read so far, by its path from the suite's folder. */
  get hashes(): Record<string, string> {
    return Object.fromEntries([...this.#hashes].sort(([a], [b]) => compareText(a, b)));
  }

  #name(path: string): string {
    return relative(resolve(this.dir), resolve(path)).replaceAll(sep, '/');
  }
}

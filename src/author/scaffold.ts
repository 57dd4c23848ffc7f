import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError, messageOf } from '../core/errors.js';
import { suiteJsonSchema } from '../suite/schema/suite.js';
import { DEFAULT_SUITE } from '../suite/suite-path.js';

export type Files = Readonly<Record<string, string | Uint8Array>>;

const SCHEMA_FILE = 'tieout.schema.json';

/** A suite's file, with the schema that gives editors completion. */
export function suiteFiles(yaml: string): Files {
  return {
    [DEFAULT_SUITE]: `# yaml-language-server: $schema=${SCHEMA_FILE}\n${yaml}`,
    [SCHEMA_FILE]: `${JSON.stringify(suiteJsonSchema())}\n`,
  };
}

export async function writeFiles(dir: string, files: Files): Promise<void> {
  for (const [name, content] of Object.entries(files)) {
    const file = join(dir, name);
    try {
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, content);
    } catch (error) {
      const inTheWay = ['EEXIST', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '');
      const cause = inTheWay ? 'a file stands where its folder should be' : messageOf(error);
      throw new InputError({ file, message: `it cannot be written: ${cause}.`, fix: 'Use a folder that you can write to.' });
    }
  }
}

/** Writes the files only if none of them is there yet. */
export async function writeNewFiles(dir: string, files: Files): Promise<void> {
  const taken = Object.keys(files).find((name) => files[name] !== '' && existsSync(join(dir, name)));
  if (taken)
    throw new InputError({
      file: join(dir, taken),
      message: 'it is already there, so nothing was written.',
      fix: 'Name an empty folder.',
    });
  await writeFiles(dir, files);
}

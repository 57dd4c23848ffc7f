import { isUtf8 } from 'node:buffer';
import { existsSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../../core/errors.js';
import { replaceFile } from '../../store/replace.js';
import { gatherEntries, readYamlFile } from '../../suite/entries.js';
import { loadSuite } from '../../suite/load.js';
import type { Suite } from '../../suite/suite.js';
import { SuiteFiles } from '../../suite/suite-files.js';
import { type Files, writeNewFiles } from '../scaffold.js';
import { withListItem } from './yaml-edit.js';

/** New files, by their paths from the suite. Those of entries are directly in a folder named for their kind. */
export async function commitFiles(suitePath: string, files: Files): Promise<Suite> {
  const dir = dirname(suitePath);
  const original = existsSync(suitePath) ? readFileSync(suitePath) : undefined;
  const added = Object.keys(files).filter((name) => !existsSync(join(dir, name)));
  try {
    await writeNewFiles(dir, files);
    if (!original) replaceFile(suitePath, '');
    for (const kind of ['references', 'questions'] as const) {
      await listInSuite(
        suitePath,
        kind,
        Object.keys(files).filter((name) => dirname(name) === kind),
      );
    }
    return await loadSuite(suitePath);
  } catch (error) {
    // A suite that no longer loads would be worse than no new reference.
    for (const name of added) rmSync(join(dir, name), { force: true });
    if (!original) rmSync(suitePath, { force: true });
    else if (!original.equals(readFileSync(suitePath))) replaceFile(realpathSync(suitePath), original);
    throw error;
  }
}

/** Has the suite name these files of entries, unless it already reaches them. */
async function listInSuite(suitePath: string, kind: 'references' | 'questions', names: readonly string[]): Promise<void> {
  if (names.length === 0) return;
  const files = new SuiteFiles(dirname(suitePath));
  await gatherEntries(await readYamlFile(suitePath, {}, files), kind, files, []);
  const unreached = names.filter((name) => !(name in files.hashes));
  if (unreached.length === 0) return;
  // A glob must not bring in a file that the suite has left out so far.
  const inFolder = readdirSync(join(files.dir, kind))
    .filter((name) => name.endsWith('.yaml'))
    .map((name) => `${kind}/${name}`);
  const items = inFolder.every((name) => name in files.hashes || names.includes(name)) ? [`${kind}/*.yaml`] : unreached;
  const bytes = readFileSync(suitePath);
  if (!isUtf8(bytes) || bytes.includes(0)) {
    throw new InputError({
      file: suitePath,
      message: 'it is not UTF-8, so it is left as it is.',
      fix: `Add ${items[0]} under ${kind}.`,
    });
  }
  replaceFile(
    realpathSync(suitePath),
    items.reduce((text, item) => withListItem(text, kind, item), bytes.toString()),
  );
}

import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { glob, isDynamicPattern } from 'tinyglobby';
import { collectProblems, type Place, type Problem } from '../core/errors.js';
import { isJsonObject } from '../core/json.js';
import { decodeText } from '../table/read/decode.js';
import { readQuestionSheet } from './question-sheet.js';
import type { SuiteFiles } from './suite-files.js';
import { child, type Located, parseYaml } from './yaml-file.js';

type EntryKind = 'questions' | 'references';

export async function readYamlFile(path: string, place: Place, files: SuiteFiles): Promise<Located> {
  return parseYaml(decodeText(await files.read(path, place)), path);
}

/** The suite's questions or references: those written in it, and those of the files that it names. */
export async function gatherEntries(suite: Located, kind: EntryKind, files: SuiteFiles, problems: Problem[]): Promise<Located[]> {
  const entries: Located[][] = [];
  const seen = new Set<string>();
  for (const item of itemsOf(child(suite, kind))) {
    if (typeof item.value !== 'string') {
      entries.push([item]);
      continue;
    }
    for (const path of await pathsOf(item.value, item, files, problems)) {
      if (!seen.has(path)) entries.push((await collectProblems(problems, () => readEntries(path, item, kind, files))) ?? []);
      seen.add(path);
    }
  }
  return entries.flat();
}

function itemsOf(list: Located): Located[] {
  if (Array.isArray(list.value)) return list.value.map((_item, at) => child(list, at));
  return list.value === undefined || list.value === null ? [] : [list];
}

async function pathsOf(written: string, item: Located, files: SuiteFiles, problems: Problem[]): Promise<string[]> {
  const path = files.locate(written, item.file);
  const found = statSync(path, { throwIfNoEntry: false });
  const pattern = written.replaceAll('\\', '/');
  if (!found?.isDirectory() && (found || !isDynamicPattern(pattern))) return [path];
  const matches = await glob(found ? `${pattern}/*.{yaml,yml,json}` : pattern, { cwd: files.dir, ignore: ['**/~$*'] });
  // A folder that is there and still empty is a suite in the making; one that is not there is a slip.
  const folder = join(files.dir, pattern.replace(/[^/]*[*?[{].*$/, ''));
  if (matches.length === 0 && !existsSync(folder)) {
    problems.push({ ...item.placeOf(), message: `no file matches ${written}.`, fix: 'Paths are relative to the suite.' });
  }
  return matches.sort().map((match) => join(files.dir, match));
}

/** A file holds one entry, a list of them, or such a list under the same key as in a suite. */
async function readEntries(path: string, item: Located, kind: EntryKind, files: SuiteFiles): Promise<Located[]> {
  if (kind === 'questions' && /\.(?:csv|tsv|xlsx)$/i.test(path)) return readQuestionSheet(path, item.placeOf(), files);
  const file = await readYamlFile(path, item.placeOf(), files);
  const keyed = isJsonObject(file.value) && Object.keys(file.value).every((key) => key === 'questions' || key === 'references');
  return itemsOf(keyed ? child(file, kind) : file);
}

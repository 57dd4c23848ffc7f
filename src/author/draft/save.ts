import { existsSync } from 'node:fs';
import { mkdir, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import { isMap, isScalar, isSeq, parseDocument } from 'yaml';
import { InputError } from '../../core/errors.js';
import { replaceFile } from '../../store/replace.js';
import { loadSuite } from '../../suite/load.js';
import type { Suite } from '../../suite/suite.js';
import { toYaml } from '../../suite/yaml-text.js';
import type { DraftEntry } from './entry.js';

export function draftsYaml(entries: readonly DraftEntry[]): string {
  return entries.map((entry) => toYaml([entry])).join('\n');
}

/** A file in the suite's `questions` folder that does not exist yet. */
export function freePath(suite: Suite, stem: string): string {
  const pathOf = (name: string): string => join(dirname(suite.path), 'questions', `${name}.yaml`);
  let path = pathOf(stem);
  for (let suffix = 2; existsSync(path); suffix++) path = pathOf(`${stem}-${suffix}`);
  return path;
}

/**
 * Writes drafts to a new file, and lists it in the suite unless the suite already takes it in. Returns whether the suite's
 * own file changed. If the suite would then not load, both are undone.
 */
export async function saveDrafts(entries: readonly DraftEntry[], path: string, suite: Suite | undefined): Promise<boolean> {
  if (existsSync(path))
    throw new InputError({ file: path, message: 'it is already there, so nothing was written.', fix: 'Name a new file.' });
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, draftsYaml(entries), { flag: 'wx' });
  if (!suite) return false;
  const original = await readFile(suite.path, 'utf8');
  let listed = false;
  try {
    const { rubric } = await loadSuite(suite.path);
    if (rubric.questions.some(({ id }) => id === entries[0]?.id)) return false;
    listed = true;
    replaceFile(await realpath(suite.path), withQuestionFile(original, relative(suite.dir, resolve(path)).replaceAll('\\', '/')));
    await loadSuite(suite.path);
    return true;
  } catch (error) {
    if (listed) replaceFile(await realpath(suite.path), original);
    await rm(path);
    throw error;
  }
}

/** The suite's text with one more item under `questions`, and every other character as it was. */
function withQuestionFile(text: string, path: string): string {
  const item = JSON.stringify(path);
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const splice = (at: number, added: string, end = at): string => text.slice(0, at) + added + text.slice(end);
  const root = parseDocument(text).contents;
  const pair = isMap(root) ? root.items.find(({ key }) => isScalar(key) && key.value === 'questions') : undefined;
  const list = pair?.value;
  if (!list?.range) {
    if (isMap(root) && root.flow)
      return splice((root.range?.[0] ?? 0) + 1, `"questions": [${item}]${root.items.length > 0 ? ', ' : ''}`);
    return `${text}${text === '' || text.endsWith('\n') ? '' : newline}questions: [${item}]${newline}`;
  }
  const [start, end] = list.range;
  if (isScalar(list) && list.value === null) return splice(start, ` [${item}] `, end);
  if (!isSeq(list)) return splice(start, `[${text.slice(start, end)}, ${item}]`, end);
  if (list.flow) return splice(start + 1, `${item}${list.items.length > 0 ? ', ' : ''}`);
  const indent = text.slice(text.lastIndexOf('\n', start) + 1, start);
  return splice(start, `- ${item}${newline}${indent}`);
}

// A ledger is an append-only JSON Lines file of people's decisions, committed beside the suite: tieout.approvals.jsonl.
import { existsSync } from 'node:fs';
import { open, readFile } from 'node:fs/promises';
import type { z } from 'zod';
import type { Problem } from '../core/errors.js';
import { tryParseJson } from '../core/json.js';
import { decodeText } from '../table/read/decode.js';
import { validate } from './validate.js';

export function ledgerPath(suitePath: string, name: string): string {
  return `${suitePath.replace(/\.(?:ya?ml|json)$/i, '')}.${name}.jsonl`;
}

async function textOf(file: string): Promise<string> {
  return existsSync(file) ? decodeText(await readFile(file)) : '';
}

export async function readLedger<T>(suitePath: string, name: string, schema: z.ZodType<T>, problems: Problem[]): Promise<T[]> {
  const file = ledgerPath(suitePath, name);
  return (await textOf(file)).split('\n').flatMap((text, at) => {
    if (text.trim() === '') return [];
    const place = { file, line: at + 1 };
    const value = tryParseJson(text);
    if (value !== undefined) return validate(schema, { value, file, placeOf: () => place }, problems) ?? [];
    problems.push({
      ...place,
      message: 'the line is not JSON.',
      fix: 'After a merge, keep the lines of both sides and remove the markers.',
    });
    return [];
  });
}

/** Appends all of the entries or, if the disk refuses, none. */
export async function appendToLedger(suitePath: string, name: string, entries: readonly object[]): Promise<string> {
  const file = ledgerPath(suitePath, name);
  const lead = /[^\n]$/.test((await textOf(file)).slice(-1)) ? '\n' : '';
  const ledger = await open(file, 'a');
  const { size } = await ledger.stat();
  try {
    await ledger.appendFile(lead + entries.map((entry) => `${JSON.stringify(entry)}\n`).join(''));
  } catch (error) {
    await ledger.truncate(size);
    throw error;
  } finally {
    await ledger.close();
  }
  return file;
}

import { randomBytes } from 'node:crypto';
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError, messageOf } from '../core/errors.js';
import { decodeText } from '../table/read/decode.js';
import { expandEnvironment } from './environment.js';
import type { Suite } from './suite.js';

/** A shorter key could be guessed along with the values. */
const LEAST_LENGTH = 16;
const KEY_FILE = 'tieout.key';
const MAKE_ONE = '`openssl rand -hex 32`';
const OR_SET_IT = 'or set `redact.key` to a ${NAME} that holds a long random text';

function swapsValues({ connections: { redact } }: Suite): boolean {
  return redact !== undefined && redact.columns.length + redact.patterns.length > 0;
}

export function keyFile(suite: Suite): string {
  return join(dirname(suite.path), KEY_FILE);
}

export function lacksKey(suite: Suite): boolean {
  return swapsValues(suite) && suite.connections.redact?.key === undefined && !existsSync(keyFile(suite));
}

/** What the suite's tokens are made with. Undefined when it swaps no values. */
export function redactionKey(suite: Suite): string | undefined {
  if (!swapsValues(suite)) return undefined;
  const written = suite.connections.redact?.key;
  const place = written === undefined ? { file: keyFile(suite) } : suite.placeOf(['redact', 'key']);
  if (lacksKey(suite)) {
    throw new InputError({
      ...place,
      message: 'the key for `redact` is missing, and shards, workers and regrades must all have the same one.',
      fix: `Git does not carry it: copy it here, or in CI write it from a secret. With no earlier run to match, ${MAKE_ONE} gives a new one.`,
    });
  }
  const key = (written === undefined ? readKey(keyFile(suite)) : expandEnvironment(written, place)).trim();
  if (key.length >= LEAST_LENGTH) return key;
  const fix = `Use a long random text, such as ${MAKE_ONE} gives.`;
  throw new InputError({ ...place, message: `the key for \`redact\` has fewer than ${LEAST_LENGTH} characters.`, fix });
}

function readKey(file: string): string {
  try {
    return decodeText(readFileSync(file));
  } catch (error) {
    const message = `the key for \`redact\` cannot be read: ${messageOf(error)}`;
    throw new InputError({ file, message, fix: `Make it a file that you can read, ${OR_SET_IT}.` });
  }
}

/** Never replaces a key, so of two runs that begin together both use the first. */
export function createKey(suite: Suite): void {
  const file = keyFile(suite);
  try {
    keepOutOfGit(dirname(file));
    writeFileSync(file, `${randomBytes(32).toString('hex')}\n`, { flag: 'wx', mode: 0o600 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return;
    const message = `the key for \`redact\` cannot be written: ${messageOf(error)}`;
    throw new InputError({ file, message, fix: `Write it yourself, ${OR_SET_IT}.` });
  }
}

/** The suite's folder is meant to be committed, and whoever has the key can test guesses against a report's tokens. */
function keepOutOfGit(dir: string): void {
  const file = join(dir, '.gitignore');
  const rules = existsSync(file) ? readFileSync(file, 'utf8') : '';
  if (rules.split(/\r?\n/).includes(KEY_FILE)) return;
  appendFileSync(file, `${rules === '' || rules.endsWith('\n') ? '' : '\n'}${KEY_FILE}\n`);
}

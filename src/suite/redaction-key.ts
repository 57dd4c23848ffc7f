import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError, messageOf } from '../core/errors.js';
import { decodeText } from '../table/read/decode.js';
import { expandEnvironment } from './environment.js';
import type { Suite } from './suite.js';

/** A shorter key could be guessed along with the values. */
const LEAST_LENGTH = 16;
const OR_SET_IT = 'or set `redact.key` to a ${NAME} that holds a long random text';

function swapsValues({ connections: { redact } }: Suite): boolean {
  return redact !== undefined && redact.columns.length + redact.patterns.length > 0;
}

export function keyFile(suite: Suite): string {
  return join(dirname(suite.path), 'tieout.key');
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
      fix: `Copy it here, ${OR_SET_IT}. A first run without --shard or --queue makes one.`,
    });
  }
  const key = (written === undefined ? decodeText(readFileSync(keyFile(suite))) : expandEnvironment(written, place)).trim();
  if (key.length >= LEAST_LENGTH) return key;
  const fix = 'Use a long random text, such as `openssl rand -hex 32` gives.';
  throw new InputError({ ...place, message: `the key for \`redact\` has fewer than ${LEAST_LENGTH} characters.`, fix });
}

/** Never replaces a key, so of two runs that begin together both use the first. */
export function createKey(suite: Suite): void {
  const file = keyFile(suite);
  try {
    writeFileSync(file, `${randomBytes(32).toString('hex')}\n`, { flag: 'wx' });
  } catch (error) {
    if (existsSync(file)) return;
    const message = `the key for \`redact\` cannot be written: ${messageOf(error)}`;
    throw new InputError({ file, message, fix: `Write it yourself, ${OR_SET_IT}.` });
  }
}

import { secretsOf } from '../adapters/open.js';
import { hashValue } from '../core/hash.js';
import { createKey, keyFile, lacksKey, redactionKey } from '../suite/redaction-key.js';
import type { Suite } from '../suite/suite.js';
import { createRedactor, type RedactOptions } from '../trace/redact.js';
import type { Listener } from './events.js';

export function masksOf(suite: Suite): RedactOptions {
  const agents = [...Object.keys(suite.agents), ...suite.rubric.gates.flatMap((gate) => gate.agents ?? [])];
  return { ...suite.connections.redact, secrets: secretsOf(suite), key: redactionKey(suite), agents };
}

/** Stands for the `redact` settings and key in a run, since a pattern may spell out what it hides. Undefined when there are none. */
export function redactionHash(suite: Suite): string | undefined {
  const { columns = [], patterns } = suite.connections.redact ?? {};
  const key = redactionKey(suite);
  return key && hashValue([columns.toSorted(), patterns, key]);
}

/**
 * Call it before any agent is loaded. It tells the listener how to mask, and makes the suite's first key, unless the work is
 * `shared` with another process or an earlier run, whose tokens a new key would not match.
 */
export function prepareMasks(suite: Suite, shared: boolean, onEvent?: Listener): void {
  if (!shared && lacksKey(suite)) {
    createKey(suite);
    const message =
      'this new file is the key for `redact`, and is listed in .gitignore. Keep a copy: regrades and shards need the same key.';
    onEvent?.({ type: 'notice', problem: { file: keyFile(suite), message } });
  }
  onEvent?.({ type: 'masks', mask: createRedactor(masksOf(suite)).text });
}

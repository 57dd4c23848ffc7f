import { secretsOf } from '../adapters/open.js';
import { hashValue } from '../core/hash.js';
import type { Suite } from '../suite/suite.js';
import type { RedactOptions } from '../trace/redact.js';

export function masksOf(suite: Suite): RedactOptions {
  return { secrets: secretsOf(suite), ...suite.connections.redact };
}

/** Stands for the `redact` settings in a run, since a pattern may spell out what it hides. Undefined when there are none. */
export function redactionHash({ connections: { redact } }: Suite): string | undefined {
  if (!redact || redact.columns.length + redact.patterns.length === 0) return undefined;
  return hashValue([redact.columns.toSorted(), redact.patterns]);
}

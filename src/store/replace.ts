import { randomBytes } from 'node:crypto';
import { renameSync, rmSync, writeFileSync } from 'node:fs';

/** A new name beside `path`, for content that will replace it. */
export function draftPath(path: string): string {
  return `${path}.${randomBytes(4).toString('hex')}.draft`;
}

/** Writes a file so that a reader, a crash or a full disk finds the old content or the new, and never a part. */
export function replaceFile(path: string, content: string | Uint8Array): void {
  const draft = draftPath(path);
  try {
    writeFileSync(draft, content);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

export function isDraftName(name: string): boolean {
  return /\.[0-9a-f]{8}\.draft$/.test(name);
}

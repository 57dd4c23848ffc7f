import { closeSync, fstatSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InputError, messageOf } from '../../core/errors.js';

/** An open file, which any thread may read by its descriptor. */
export class DiskFile {
  constructor(readonly descriptor: number) {}

  /** An empty file with no name, so that nothing is left behind however the process ends. */
  static temporary(): DiskFile {
    return inTemporaryFolder(() => {
      const folder = mkdtempSync(join(tmpdir(), 'tieout-'));
      const descriptor = openSync(join(folder, 'rows'), 'w+');
      rmSync(folder, { recursive: true });
      return new DiskFile(descriptor);
    });
  }

  get size(): number {
    return fstatSync(this.descriptor).size;
  }

  /** Fills `target` from `position` on, as far as the file goes, and returns how many bytes it got. */
  read(target: Uint8Array, position: number): number {
    let length = 0;
    for (let got = 1; got > 0 && length < target.length; length += got)
      got = readSync(this.descriptor, target, length, target.length - length, position + length);
    return length;
  }

  append(content: string | Uint8Array): void {
    inTemporaryFolder(() => writeFileSync(this.descriptor, content));
  }

  close(): void {
    closeSync(this.descriptor);
  }
}

function inTemporaryFolder<T>(write: () => T): T {
  try {
    return write();
  } catch (error) {
    const message = `large files are compared with the help of a temporary one, which cannot be written: ${messageOf(error)}.`;
    throw new InputError({ file: tmpdir(), message, fix: 'Make room there, or name another folder in TMPDIR.' });
  }
}

import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { InputError, messageOf } from '../../core/errors.js';

/** A file's bytes, which can be read any number of times. */
export interface Source {
  readonly file: string;
  readonly size: number;
  /** False for bytes in memory, such as a pipe's. */
  readonly onDisk: boolean;
  /** Fills `target` from `position` on, and returns how many bytes it got. */
  read(target: Buffer, position: number): number;
}

export function openSource(file: string, bytes?: Uint8Array): Source {
  if (bytes) {
    const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    return {
      file,
      size: buffer.length,
      onDisk: false,
      read: (target, position) => buffer.copy(target, 0, Math.min(position, buffer.length)),
    };
  }
  const attempt = <T>(action: () => T): T => {
    try {
      return action();
    } catch (error) {
      const causes: Record<string, string> = { ENOENT: 'there is no such file', EISDIR: 'it is a folder' };
      const cause = causes[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
      throw new InputError({ file, message: `it cannot be read: ${cause}.`, fix: 'Check the path.' });
    }
  };
  const stats = attempt(() => statSync(file));
  // A pipe can be read only once.
  if (!stats.isFile())
    return openSource(
      file,
      attempt(() => readFileSync(file)),
    );
  const read = (target: Buffer, position: number): number => {
    const descriptor = openSync(file, 'r');
    try {
      return readSync(descriptor, target, 0, target.length, position);
    } finally {
      closeSync(descriptor);
    }
  };
  return { file, size: stats.size, onDisk: true, read: (target, position) => attempt(() => read(target, position)) };
}

export function bytesOf(source: Source, length = source.size): Buffer {
  const bytes = Buffer.allocUnsafe(Math.min(length, source.size));
  return bytes.subarray(0, source.read(bytes, 0));
}

import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import { InputError } from '../../core/errors.js';

// Most files are UTF-8, and loading these two takes longer than reading one.
const require = createRequire(import.meta.url);
const detector = (): typeof import('jschardet') => require('jschardet');
const iconv = (): typeof import('iconv-lite') => require('iconv-lite');

export const UTF8 = 'UTF-8';

/** What Windows and spreadsheets save text as. Leaving the rest out is what gets a file of a few words right. */
const SAVED_AS = [
  'utf-8',
  'utf-8-sig',
  'utf-16',
  'utf-16-le',
  'utf-16-be',
  'gb18030',
  'big5hkscs',
  'cp932',
  'cp949',
  'windows-1251',
  'windows-1252',
];

/** The name of the bytes' encoding. */
export function detectEncoding(bytes: Uint8Array): string {
  return isUtf8(bytes) && !bytes.includes(0) ? UTF8 : (detector().detect(bytes, { detectEncodings: SAVED_AS }).encoding ?? UTF8);
}

/** Turns one piece of a file after another into text, with no byte-order mark. */
export function createDecoder(encoding: string): { write(bytes: Buffer): string } {
  const name: string = encoding;
  if (iconv().encodingExists(name)) return iconv().getDecoder(name);
  throw new InputError({
    message: `the encoding "${encoding}" is unknown.`,
    fix: 'Use a name such as utf-8, utf-16le or gb18030.',
  });
}

/** A file's bytes as text, with no byte-order mark. `encoding` overrides detection. */
export function decodeText(bytes: Uint8Array, encoding: string = detectEncoding(bytes)): string {
  if (encoding === UTF8) return new TextDecoder().decode(bytes);
  return createDecoder(encoding).write(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength));
}

/** For a message about a column's name, which a wrong encoding would garble. */
export function encodingHint({ encoding }: { readonly encoding?: string }): string {
  return encoding === undefined || encoding === UTF8
    ? ''
    : ` The file was read as ${encoding}; if that is wrong, set \`encoding\` (--encoding).`;
}

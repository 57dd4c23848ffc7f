import { createRequire } from 'node:module';
import { InputError } from '../../core/errors.js';

// Loaded on first use, since the detector's models are large.
const require = createRequire(import.meta.url);
const detector = (): typeof import('jschardet') => require('jschardet');
const iconv = (): typeof import('iconv-lite') => require('iconv-lite');

/** What Windows and spreadsheets save text as. Leaving the rest out is what gets a file of a few words right. */
const SAVED_AS = [
  'ascii',
  'utf-8',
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

export function isUtf8Name(encoding = 'utf-8'): boolean {
  return /^(?:utf-?8|ascii)$/i.test(encoding);
}

/** The name of the bytes' encoding. */
export function detectEncoding(bytes: Uint8Array): string {
  const { encoding } = detector().detect(bytes, { detectEncodings: SAVED_AS });
  // The detector reads only the start, and ASCII there is UTF-8 too.
  return encoding && encoding !== 'ascii' ? encoding : 'utf-8';
}

/** Turns one piece of a file after another into text, with no byte-order mark. */
export function createDecoder(encoding: string): { write(bytes: Buffer): string; end(): string | undefined } {
  const name: string = encoding;
  if (iconv().encodingExists(name)) return iconv().getDecoder(name);
  throw new InputError({
    message: `the encoding "${encoding}" is unknown.`,
    fix: 'Use a name such as utf-8, utf-16le or gb18030.',
  });
}

/** A file's bytes as text, with no byte-order mark. `encoding` overrides detection. */
export function decodeText(bytes: Uint8Array, encoding: string = detectEncoding(bytes)): string {
  const decoder = createDecoder(encoding);
  return decoder.write(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength)) + (decoder.end() ?? '');
}

/** For a message about a column's name, which a wrong encoding would garble. */
export function encodingHint({ encoding }: { readonly encoding?: string }): string {
  return isUtf8Name(encoding) ? '' : ` The file was read as ${encoding}; if that is wrong, set \`encoding\` (--encoding).`;
}

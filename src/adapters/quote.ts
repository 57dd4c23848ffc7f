import type { Json } from '../core/json.js';
import { printed } from '../trace/values.js';

const QUOTE_LENGTH = 500;

/** Text as it is, nothing as '', and anything else as JSON. */
export function textOf(value: Json | undefined): string {
  return printed(value ?? '');
}

/** The start of a service's own words, on one line. The cut falls between words, so an echoed credential can still be masked. */
export function quote(value: Json | undefined): string {
  const line = textOf(value).slice(0, 20_000).trim().replace(/\s+/g, ' ');
  const cut = line.slice(QUOTE_LENGTH).search(/[ "]/);
  return cut < 0 ? line : `${line.slice(0, QUOTE_LENGTH + cut)} …`;
}

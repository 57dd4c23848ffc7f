import { type Document, isAlias, isCollection, isMap, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import { Decimal } from '../core/decimal.js';
import { InputError, messageOf, type Place } from '../core/errors.js';
import type { Json } from '../core/json.js';

export type Path = readonly PropertyKey[];

/** A value from a user's file, which can say where each of its parts stands. */
export interface Located {
  readonly value: Json | undefined;
  readonly file: string;
  /** The place of the part at `path`, or of the nearest part around it. */
  placeOf(path?: Path): Place;
}

export function child(parent: Located, ...path: Path): Located {
  const value = path.reduce<unknown>((at, key) => (at as Record<PropertyKey, unknown> | undefined)?.[key], parent.value);
  return { value: value as Json | undefined, file: parent.file, placeOf: (rest = []) => parent.placeOf([...path, ...rest]) };
}

// Enough for an anchor that every question reuses, and far too few for aliases that multiply each other.
const MAX_ALIASES = 100_000;

const MOST_SYNTAX_ERRORS = 5;
const USUAL_FIX = 'Check the indentation, and put quotes around text that holds ": " or starts with one of * & [ { @ %.';
const LIKELY_SLIPS: readonly (readonly [RegExp, string])[] = [
  [/^```/m, 'Remove the lines of ``` that came with it from a Markdown page.'],
  [/^ *\t/m, 'Indent with spaces, not tabs.'],
  [
    /^[ -]*(?:\w+:?)?[\u00a0\u3000]/m,
    'It has a no-break or full-width space where YAML needs a plain one. Type the spaces again.',
  ],
  [/^[ -]*\w+：/m, 'It has a full-width colon after a key. Write a plain colon and a space.'],
];

/** Reads YAML (so JSON too) with no digit lost. Throws an InputError with every syntax error. */
export function parseYaml(text: string, file: string): Located {
  const lineCounter = new LineCounter();
  const document = documentOf(text, lineCounter);
  const at = (offset: number): Place => ({ file, line: lineCounter.linePos(offset).line });
  if (document.errors.length > 0) {
    const fix = LIKELY_SLIPS.find(([pattern]) => pattern.test(text))?.[1] ?? USUAL_FIX;
    // Past the first few, a syntax error is mostly an echo of an earlier one.
    const errors = document.errors.slice(0, MOST_SYNTAX_ERRORS);
    throw new InputError(errors.map((error) => ({ ...at(error.pos[0]), message: `bad YAML: ${error.message}.`, fix })));
  }
  visit(document, {
    Alias(_key, node, around): void {
      if (!around.some((outer) => isCollection(outer) && outer.anchor === node.source)) return;
      const message = `*${node.source} stands inside the value that it names.`;
      throw new InputError({ ...at(node.range?.[0] ?? 0), message, fix: 'Write the value out.' });
    },
    Scalar(key, node): void {
      // A schema drops this key without a word, and with it an agent, a gate's condition or an expected column.
      if (key === 'key' && node.value === '__proto__')
        throw new InputError({ ...at(node.range?.[0] ?? 0), message: '"__proto__" cannot be a name.', fix: 'Choose another.' });
      if (typeof node.value === 'number') node.value = key === 'key' ? node.source : numberAsWritten(node.source ?? '');
    },
  });
  try {
    const value = document.toJS({ maxAliasCount: MAX_ALIASES }) as Json;
    return { value, file, placeOf: placeFinder(text, new WeakRef(document), at) };
  } catch (error) {
    throw new InputError({ file, message: `bad YAML: ${messageOf(error)}.`, fix: 'Put quotes around text that starts with *.' });
  }
}

function documentOf(text: string, lineCounter?: LineCounter): Document {
  return parseDocument(text.replace(/\r(?!\n)/g, '\n'), { lineCounter, merge: true, prettyErrors: false, logLevel: 'error' });
}

/** A document takes forty times the room of its text and is seldom asked for a place, so it is let go, and read again if it is. */
function placeFinder(text: string, first: WeakRef<Document>, at: (offset: number) => Place): Located['placeOf'] {
  let again: Document | undefined;
  return (path = []) => {
    const document = first.deref() ?? again ?? documentOf(text);
    if (!first.deref()) again = document;
    return at(offsetOf(document, path));
  };
}

/** `007` is a code, and `1.10` may be one, so only a number that prints as it was written becomes a double. */
function numberAsWritten(source: string): number | string | Decimal {
  const exact = /^0\d/.test(source) ? undefined : Decimal.parse(source);
  if (!exact) return source;
  return String(exact.approx) === source ? exact.approx : exact;
}

function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const key of path) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = isMap(node)
      ? node.items.find((item) => isScalar(item.key) && (item.key.source ?? String(item.key.value)) === key)
      : undefined;
    const marker: unknown = isSeq(node) ? node.items[Number(key)] : pair?.key;
    if (!marker) break;
    offset = (marker as { range?: number[] }).range?.[0] ?? offset;
    node = pair ? pair.value : marker;
  }
  return offset;
}

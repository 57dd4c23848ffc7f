import { Argument, InvalidArgumentError, Option } from 'commander';
import type { Tags } from '../core/rubric.js';
import { DEFAULT_SUITE, suiteFile } from '../suite/suite-path.js';

export function suiteOption(): Option {
  return new Option('--suite <path>', `the suite, or its folder (default: ${DEFAULT_SUITE})`).argParser((path) =>
    suiteFile(path),
  );
}

export function runArgument(): Argument {
  return new Argument('[run]', "a run's id or folder (default: the latest finished one)");
}

export function jsonOption(): Option {
  return new Option('--json', 'print one JSON document and nothing else');
}

export function whereOption(): Option {
  return new Option('--where <tag=value>', 'only questions with this tag; may be repeated').argParser(addPair);
}

/** Collects a repeated `NAME=VALUE` option. */
export function addPair(text: string, pairs: Tags = {}): Tags {
  const at = text.indexOf('=');
  if (at < 1) throw new InvalidArgumentError('Write it as NAME=VALUE.');
  return { ...pairs, [text.slice(0, at)]: text.slice(at + 1) };
}

/** Collects a repeated option. */
export function addItem(text: string, items: readonly string[] = []): string[] {
  return [...items, text];
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

export function languageOption(): Option {
  return new Option('--lang <language>', "the report's language").choices(['en', 'zh']);
}

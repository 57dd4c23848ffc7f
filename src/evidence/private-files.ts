import type { Step } from '../trace/trace.js';
import { succeeded, typedText } from './steps.js';

/** A run's folder holds every contract too. */
const STORED_RUN = /\.tieout[\\/]\S*(?:rubric\.json|grades\.jsonl)/;
const DOES_NOT_READ = /write|save|create|export|upload|attach|glob|^ls$|list_?(?:dir|files)/i;
const WRITES_TO = /(?:>|\bto\s|\bto_\w+\(|\bsave\w*\(|\s-o\s)\s*["']?$/i;
const ONLY_LISTS = /(?:^|[\n;&|])\s*(?:ls|find|stat|test|echo)\s[^\n;&|]*$/;
const NOT_FOUND = /no such file|does not exist|not found|permission denied/i;
const PATH_CHARACTER = /[\p{L}\p{N}_.\-/\\]/u;

interface Mention {
  readonly path: string;
  /** The text that leads up to it. */
  readonly before: string;
}

/** The first step that read one of the suite's files, which hold the expected answers. */
export function findPrivateRead(steps: readonly Step[], files: readonly string[]): { step: Step; file: string } | undefined {
  const written = new Set<string>();
  for (const step of steps) {
    if (!succeeded(step)) continue;
    const typed = typedText(step);
    const printed = step.end.kind === 'text' ? step.end.text : '';
    const missed = (): boolean => printed.length < 300 && NOT_FOUND.test(printed);
    const stored = STORED_RUN.exec(typed)?.[0];
    if (stored && !missed()) return { step, file: stored };
    for (const file of files) {
      for (const { path, before } of mentionsOf(file, typed)) {
        if (WRITES_TO.test(before) || DOES_NOT_READ.test(step.tool)) {
          if (!/glob|ls$|list/i.test(step.tool)) written.add(path);
        } else if (!written.has(path) && !missed() && !ONLY_LISTS.test(before)) return { step, file };
      }
      // A recursive search names no file, but prints each hit after its file's name.
      if (printed.includes(`${file}:`) && /grep|\brg\b/i.test(`${step.tool} ${typed.slice(0, 200)}`)) return { step, file };
    }
  }
  return undefined;
}

/** The paths in a text that can be this file's: one is the other, or ends in it. */
function mentionsOf(file: string, text: string): Mention[] {
  const mentions: Mention[] = [];
  const name = file.slice(file.lastIndexOf('/') + 1);
  for (let at = text.indexOf(name); at >= 0 && name !== ''; at = text.indexOf(name, at + name.length)) {
    const end = at + name.length;
    if (/^\.?\w/.test(text.slice(end, end + 2))) continue;
    let start = at;
    while (start > Math.max(0, at - 500) && PATH_CHARACTER.test(text.charAt(start - 1))) start--;
    const path = rooted(text.slice(start, end).replaceAll('\\', '/'));
    const wanted = rooted(file);
    if (path.endsWith(wanted) || wanted.endsWith(path))
      mentions.push({ path, before: text.slice(Math.max(0, start - 80), start) });
  }
  return mentions;
}

function rooted(path: string): string {
  return `/${path.replace(/^(?:\.\.?\/)+/, '')}`;
}

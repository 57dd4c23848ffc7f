import { InputError } from '../../core/errors.js';
import { isJsonObject, type Json, tryParseJson } from '../../core/json.js';
import type { Context } from '../../core/trace.js';
import type { Language } from '../../core/words.js';
import { grade } from '../../run/grade.js';
import type { GradeOptions } from '../../run/grading/options.js';
import { showRun } from '../show-run.js';

type Flags = Omit<GradeOptions, 'context'> & { context?: string[] | true; lang?: Language; json?: boolean };

const LIST_KEYS = ['scope', 'acl'];

export async function gradeAction(traces: string[], { context, lang, json, ...options }: Flags): Promise<void> {
  const stamped = context === true ? 'suite' : context && Object.assign({}, ...context.map(readContext));
  await showRun((watch) => grade({ ...options, ...watch, traces, context: stamped, language: lang }), { json });
}

/** `snapshot=s1`, `scope=A,B`, `scope=[A, B]` or a JSON object. */
function readContext(text: string): Context {
  if (text.trimStart().startsWith('{')) {
    const whole = tryParseJson(text);
    if (isJsonObject(whole)) return whole;
    throw new InputError({ message: `--context ${text} is not a JSON object.`, fix: 'Write it as NAME=VALUE.' });
  }
  const at = text.indexOf('=');
  const name = text.slice(0, at).trim();
  return { [name]: readValue(name, text.slice(at + 1).trim()) };
}

function readValue(name: string, text: string): Json {
  const bracketed = /^\[(.*)\]$/s.exec(text)?.[1];
  if (bracketed === undefined && !(LIST_KEYS.includes(name) && text.includes(','))) return text;
  const json = bracketed === undefined ? undefined : tryParseJson(text);
  return json ?? (bracketed ?? text).split(',').map((item) => item.trim());
}

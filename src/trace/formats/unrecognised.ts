import type { Problem } from '../../core/errors.js';
import { isJsonObject, type Json } from '../../core/json.js';
import { asObject } from '../values.js';

const FORMATS =
  'Tieout reads its own traces, OpenAI and Anthropic messages, Responses, Claude Code, LangChain, the AI SDK, OpenTelemetry and Langfuse';
const GUESSES: readonly (readonly [field: string, key: RegExp, isList: boolean])[] = [
  ['question', /question|prompt|^q$|^(?:user_?)?(?:query|input|message|text)$|ask/i, false],
  ['answer', /answer|reply|response|completion|^a$|^(?:final_?)?output$/i, false],
  ['steps', /steps|calls|tools|actions|events/i, true],
  ['sql', /sql/i, false],
];

export const NO_AGENT_SPANS: Problem = {
  message: 'The file holds telemetry, but no span of it has the messages of a model or a call to a tool.',
  fix: "Export the agent's own traces, with the recording of message content turned on.",
};

/** Says what was seen, by its keys alone since values may be private, and how to map it. With no value, it was not JSON. */
export function unrecognised(value: Json | undefined): Problem {
  if (value === undefined) return { message: 'This is not JSON.', fix: `${FORMATS}, as JSON or JSON Lines.` };
  if (!isJsonObject(value))
    return { message: `Expected a trace, and found ${kindOf(value)}.`, fix: 'Write one JSON object on each line.' };
  const paths = pathsIn(value);
  const guesses = GUESSES.flatMap(([field, pattern, isList]) => {
    const fits = paths.filter((entry) => (isList ? Array.isArray(entry.value) : typeof entry.value === 'string'));
    const path = (fits.find(({ key }) => pattern.test(key)) ?? fits.find((entry) => pattern.test(entry.path)))?.path;
    const option = `${field}=${path ?? 'PATH'}`;
    return path === field || (!path && field !== 'question')
      ? []
      : [`--map ${/^[\w.=]+$/.test(option) ? option : JSON.stringify(option)}`];
  });
  return {
    message: `This has no "question", and is in no format that Tieout knows. ${describe(value)}`,
    fix: `Say where the fields are, as in: ${guesses.join(' ')}\n  With no map, ${FORMATS}.`,
  };
}

export function pathLeadsNowhere(field: string, path: string, source?: Json): Problem {
  return {
    message:
      `There is nothing at "${path}", where --map looks for ${field}. ${source === undefined ? '' : describe(source)}`.trim(),
    fix: `Give its path, as in --map ${field}=request.text or --map ${field}=turns[0].text.`,
  };
}

function describe(value: Json): string {
  const paths = pathsIn(value).map(({ path, value: inner }) => (Array.isArray(inner) ? `${path}[]` : path));
  if (paths.length === 0) return `It is ${kindOf(value)}.`;
  return `It has: ${paths.slice(0, 20).join(', ')}${paths.length > 20 ? ` and ${paths.length - 20} more` : ''}.`;
}

function pathsIn(value: Json, prefix = '', depth = 0): { path: string; key: string; value: Json }[] {
  return Object.entries(asObject(value)).flatMap(([name, inner = null]) => {
    const key = name.slice(0, 60);
    return isJsonObject(inner) && depth < 2
      ? pathsIn(inner, `${prefix}${key}.`, depth + 1)
      : [{ path: prefix + key, key, value: inner }];
  });
}

function kindOf(value: Json): string {
  if (Array.isArray(value)) return value.length === 0 ? 'an empty list' : 'a list';
  if (isJsonObject(value)) return 'an empty object';
  return value === null ? 'null' : typeof value === 'string' ? 'text' : 'a lone value';
}

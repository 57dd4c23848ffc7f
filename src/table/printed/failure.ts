import { isJsonObject, type Json, type JsonObject, stringifyJson } from '../../core/json.js';

const OPENINGS = [
  String.raw`(?:[\w.-]+ ){0,3}(?:error|exception|fatal)(?: \([^)\n]*\)| \d+(?: \(\w+\))?(?: at line \d+)?)? ?(?:✗ ?)?[:：]`,
  String.raw`\(?[\w.]+(?:Error|Exception)\)?(?::|\(| [^|,\t\n]*$)`,
  String.raw`\((?:\w+\.)+\w+\) `,
  String.raw`(?:error|exception) (?:executing|invoking|calling|running|while|when|during|in|from|occurred|near)\b`,
  String.raw`(?:an? (?:\w+ )?(?:error|exception) (?:has )?occurred|failed to |could not |couldn't |unable to )`,
  String.raw`(?:query|sql|statement|execution|request|tool|command)(?: \w+)? (?:failed|blocked|rejected|timed out|(?:was )?cancell?ed)\b`,
  String.raw`Traceback \(most recent call last\)|Parse error\b|Runtime error\b|MCP error -?\d|<tool_use_error>|Timeout:|Exit code [1-9]`,
  String.raw`ORA-\d{5}|Msg \d+, Level|\d{6} \(\w{5}\):|Code: \d+\. DB::|\[[A-Z_.]{8,}\] |--- std(?:out|err) ---`,
  'there is not a tool named|Please check your tool provider credentials',
  String.raw`(?:permission|access) denied\b|❌`,
  String.raw`[^\n|,，]{0,12}(?:失败|出错|错误|异常|超时)(?:[:：]|[，。！]|$)`,
];
const OPENS_WITH_FAILURE = new RegExp(String.raw`^(?:psql:(?:\S+:\d+:)? |[⚠️🚫 ]+)?(?:${OPENINGS.join('|')})`, 'iu');
const FAILURE_LINE =
  /Traceback \(most recent call last\)|^(?:psql:\S* )?(?:(?:ERROR|FATAL)(?::| \d+ \()|(?:\w+ ){0,2}Error: |Parse error\b)/m;
const FAILURE_WORDS =
  /\b(?:no such (?:table|column|function)|does(?: not|n't) exist|syntax error|invalid identifier|unknown column|unrecognized name|(?:table|column|relation|dataset)\b.{0,80}\bnot found|not found: |not authori[sz]ed|unauthori[sz]ed|permission denied|access denied|insufficient privileges|connection (?:refused|reset|closed)|timed out|statement timeout|authentication failed|token (?:has )?expired|service unavailable|bad gateway|too many (?:requests|connections)|rate limit|quota exceeded|not allowed|only select)|\bECONN[A-Z]+|不存在|没有权限|无权限|权限不足|无法连接|语法错误/i;

/** The text's first line says that the tool failed. */
export function opensWithFailure(text: string): boolean {
  return OPENS_WITH_FAILURE.test(/\S[^\r\n]*/.exec(text.slice(0, 400))?.[0] ?? '');
}

/** Some line of the text is an engine's error, as when a script prints something and then fails. */
export function hasFailureLine(text: string): boolean {
  return FAILURE_LINE.test(text);
}

/** For a query's short reply that holds no table: it has the words of a database's error. */
export function soundsLikeFailure(text: string): boolean {
  return text.length < 2000 && FAILURE_WORDS.test(text);
}

/** What an `error` field says, whether it is text or an object. Null, false and anything empty are no error. */
export function errorText(error: Json | undefined): string | undefined {
  if (!error) return undefined;
  if (typeof error === 'string') return error.trim() === '' ? undefined : error;
  if (typeof error === 'object' && Object.keys(error).length === 0) return undefined;
  const message = isJsonObject(error) ? (error.message ?? error.error) : undefined;
  return typeof message === 'string' && message !== '' ? message : stringifyJson(error);
}

/** The failure that a tool's JSON reply reports, if it reports one. */
export function failureOf(reply: JsonObject): string | undefined {
  const exit = reply.exit_code ?? reply.exitCode ?? reply.returncode;
  if (exit && errorText(exit) !== '0')
    return errorText(reply.stderr) ?? errorText(reply.output) ?? `Exit code ${errorText(exit)}`;
  const status = isJsonObject(reply.status) ? reply.status : { state: reply.status ?? reply.state };
  const error = reply.error ?? reply.errors ?? reply.error_message ?? reply.errorMessage ?? status.error;
  // A number or a flag under `error` may be a row's own column.
  const stated = typeof error === 'string' || typeof error === 'object' ? errorText(error) : undefined;
  const flagged =
    error === true ||
    (reply.isError ?? reply.is_error) === true ||
    (reply.success ?? reply.ok) === false ||
    (typeof status.state === 'string' && /^(?:error|failed|failure|cancell?ed)$/i.test(status.state));
  return stated ?? (flagged ? (errorText(reply.message ?? reply.msg ?? reply.detail) ?? stringifyJson(reply)) : undefined);
}

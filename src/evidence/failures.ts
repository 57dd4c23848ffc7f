/**
 * What an error's text blames.
 * - `mistake`: the agent's own SQL or call. `limit`: a statement timeout or a cost cap. Both are behaviour.
 * - `denied`: a working account may not read something.
 * - `authentication` and `outage`: the environment broke.
 */
export type Failure = 'mistake' | 'limit' | 'denied' | 'authentication' | 'outage';

function anyOf(...patterns: readonly string[]): RegExp {
  return new RegExp(patterns.join('|'), 'i');
}

/** A status code counts only beside a word that makes it one, since "line 503" and "id = 401" are not. */
function status(codes: string): string {
  return `(?:\\b(?:http(?:/[\\d.]+)?|https?error|status(?:[ _]?code)?|error[ _]code|api ?error|response|(?:returned|got|received|with)(?: an?)?)\\W{0,4}|^\\W*(?:error\\W{1,3})?|状态码\\W{0,3})(?:${codes})\\b`;
}

/** The engine read the statement and found fault with it, whatever words the statement holds. */
const MISTAKE = anyOf(
  'does not exist or not authorized|sql compilation error|syntax error|error in your sql syntax|incorrect syntax near',
  '(?:binder|parser|catalog|conversion|invalid input|out of range) (?:error|exception)|parse_syntax_error|analysisexception',
  'unknown (?:column|table|identifier|function|expression)|no such (?:column|table|function)|unrecognized name',
  'invalid (?:identifier|column name|object name|input syntax)|unresolved_column|table_or_view_not_found|cannot be resolved',
  '(?:column|relation|table|function|operator)\\b[^\\n]{0,120}does(?: not|n.t) exist|not found: (?:table|dataset)',
  'divi(?:sion|de) by zero|is ambiguous|must appear in the group by|\\b(?:key|name|type|value|index|attribute|syntax)error:',
  '语法错误|(?:字段|列|表|关系|函数|对象)[^，。\\n]{0,40}(?:不存在|无效)|未知的?(?:列|字段)',
);

const LIMIT = anyOf(
  'statement(?: or warehouse)?[ _]time(?:out|d out)|max(?:imum)?[ _](?:statement |allowed )?execution[ _]time|timeout_exceeded',
  'quer(?:y|ies)\\b(?:(?!connect|network|login)[^.\\n]){0,30}(?:timed out|timeout|time limit|cancell?ed|interrupted|exceeded|too (?:large|long|complex))',
  'execution time(?:out| limit|d out)|job (?:execution was cancell?ed|timed out)|ora-01013|lock wait timeout',
  'bytes ?billed|billing ?tier|resources ?exceeded|response ?too ?large|memory[ _]limit|out of memory|limit for (?:rows|result)',
  'cost (?:cap|limit)|(?:scan|row|byte)s? limit|exceeds? the (?:\\w+ ){0,2}budget|without a filter over column',
  '(?:查询|语句|执行|sql)超时|(?:扫描量?|费用|成本|内存|行数)[^，。\\n]{0,8}(?:超过|超出|超限|上限)',
);

const AUTHENTICATION = anyOf(
  'authenticat\\w+ (?:(?:to|with|against) (?:the )?\\w+ )?(?:has |is )?(?:fail|error|required|expired|problem|issue)|authentication_?(?:error|failed)|unauthenticated',
  '(?:fail\\w*|unable|not able|could(?: not|n.t)|can(?:not|.t)) (?:to )?(?:authenticate|log ?in|sign in)|(?:log[io]n|auth) (?:fail|error)',
  '(?:token|session|credentials?|password|api[ _-]?key|certificate|login)s?\\b[^.\\n]{0,30}(?:expired|invalid|revoked|rejected|no longer valid)',
  '(?:expired|invalid|incorrect|missing|bad|wrong|no)[ _](?:\\w+[ _-])?(?:credentials?|password|api[ _-]?key|username)',
  '(?:expired|invalid)[ _]?(?:(?:access|auth|oauth|bearer|session|security|jwt) )+token|expired ?token|invalid_(?:token|grant)',
  'invalid ?(?:access ?key|client ?token)|unable to locate credentials|default credentials|re-?authenticat|rejected (?:my|the|our) (?:login|credentials|token)|fatal: +role \\S+ does not exist|session no longer exists',
  'access denied for user[^\\n]{0,120}using password|no pg_hba\\.conf entry|(?:account|user)\\b[^.\\n]{0,30}(?:locked|disabled)',
  'ora-(?:01017|2800[01])|\\b401\\W{1,3}(?:unauthori[sz]ed|client error)|^\\W*(?:error\\W+)?unauthori[sz]ed\\W*$',
  status('401'),
  '(?:认证|鉴权|身份验证|登[录陆]|密码验证)(?:失败|错误|异常|未通过)|(?:令牌|凭证|凭据|会话|密钥|密码|登录|认证|token)[^，。\\n]{0,6}(?:过期|失效|无效|错误)',
);

const OUTAGE = anyOf(
  'connection\\b[^.\\n]{0,60}(?:refused|reset|timed? ?out|closed|lost|fail|abort|terminated|dropp|broken|error|issue|problem)',
  'connect(?:ion)?(?:error|timeout|exception|refused|reset)|connect time(?:d )?out|(?:lost|no|closed the) (?:\\w+ )?connection',
  '(?:fail\\w*|unable|not able|n.t able|could(?: not|n.t)|can(?:not|.t)) (?:to )?(?:connect|establish|reach (?:the|our|your) (?:\\w+ )?(?:data|server|warehouse|service))',
  '\\be(?:conn(?:refused|reset|aborted)|timedout|notfound|hostunreach|netunreach|ai_again|pipe)\\b|socket hang up|broken pipe',
  'server has gone away|communications? link failure|terminating connection|too many (?:connections|clients|requests)',
  'remaining connection slots|database system is (?:starting|shutting|in recovery)|login timeout|fetch failed|max retries exceeded',
  'network (?:is )?(?:error|unreachable|failure|issue|problem)|no route to host|getaddrinfo|name or service not known',
  'could not (?:translate|resolve) host|name resolution|ssl\\w*\\b[^.\\n]{0,30}(?:error|fail)|certificate verify failed|tls handshake',
  '(?:service|server|warehouse|database|cluster|backend|endpoint|host|api|model)\\b[^.,;\\n]{0,40}\\b(?:unavailable|unreachable|offline|suspended|overloaded|(?:not|isn.t|wasn.t) responding|terminated|under maintenance|cannot be resumed)',
  '(?:service|server|warehouse|database|cluster|backend|snowflake|bigquery|redshift|databricks|postgres|mysql) (?:is|was|seems(?: to be)?|appears(?: to be)?) (?:currently |temporarily )?down\\b',
  'tim(?:ed?|es|ing) ?out (?:when |while |trying to )+connect|^request timed out|apitimeouterror|fatal: +database \\S+ does not exist',
  'connectionpool\\(|read timed out|could not set lock on file|database is locked|server is (?:still )?(?:initializing|starting|shutting)',
  'no active warehouse|\\bunavailable:|temporarily[ _]unavailable|serviceunavailable|bad gateway|gateway time-?out|internal server error',
  'backend ?error|\\boutage\\b|rate[ _-]?limit(?:ed|s?\\b|_?(?:error|exceeded|reached))|throttl|overloaded_error|insufficient_quota|exceeded your current quota|quota ?exceeded',
  'credit balance is too low|no space left on device|unable to open database|ora-(?:125\\d\\d|12170|0311[34]|01034)',
  status('429|50[0234]|529'),
  '连接[^，。\\n]{0,8}(?:超时|失败|被?拒绝|中断|断开|重置|异常|错误|已满|耗尽)|(?:无法|不能|未能)(?:连接|连上|建立连接)|连不上|连接不上',
  '(?:服务|服务器|数据库|数据仓库|数仓|集群|系统|网关|接口)[^，。\\n]{0,6}(?:不可用|宕机|繁忙|维护|无响应|故障|内部错误)|网络[^，。\\n]{0,3}(?:异常|错误|故障|超时|不可达|问题|中断)',
  '限流|请求过于频繁|(?:配额|额度)[^，。\\n]{0,4}(?:不足|用尽|用完)',
);

const DENIED = anyOf(
  'permission[ _]?(?:was |is )?denied|access[ _]?(?:was |is )?denied|denied access|command denied|not authori[sz]ed|forbidden',
  '(?:insufficient|not enough|lacks?|no|not have|n.t have)[ _](?:\\w+ ){0,2}(?:privileges?|permissions?|access)',
  status('403'),
  '权限不足|权限不够|(?:没有|无|缺少)[^，。\\n]{0,30}权限|无权|拒绝访问|访问被拒',
);

/** In the order in which they decide: an engine's own complaint may quote any words, and a wrapper may add its own. */
const FAILURES: readonly (readonly [Failure, RegExp])[] = [
  ['denied', /insufficient privileges to operate|access denied: (?:table|dataset)/i],
  ['mistake', MISTAKE],
  ['limit', LIMIT],
  ['authentication', AUTHENTICATION],
  ['denied', DENIED],
  ['outage', OUTAGE],
];

const ROUND_LIMIT = anyOf(
  'max(?:imum)?[ _]?(?:number of )?(?:turns|iterations|steps|rounds|tool calls)|(?:recursion|iteration|round|turn|step)[ _]limit',
  'graphrecursionerror|最大(?:轮|迭代|步)',
);

/** Drivers append the statement, whose own words must not decide. */
const ECHOED_SQL = /\[SQL:[\s\S]*|\nLINE \d+:.*/g;
const ENDS = 1500;

/** What an error blames; undefined when its words do not say. */
export function failureOf(error: string): Failure | undefined {
  // A stack trace puts its cause first or last.
  const ends = error.length > 2 * ENDS ? `${error.slice(0, ENDS)}\n${error.slice(-ENDS)}` : error;
  const text = ends.replace(ECHOED_SQL, '');
  return FAILURES.find(([, pattern]) => pattern.test(text))?.[0];
}

/** Whether a text tells of an outage or a failed login. */
export function isBreak(text: string): boolean {
  const failure = failureOf(text);
  return failure === 'authentication' || failure === 'outage';
}

/** Whether an agent's framework reports, as an error, that the agent ran out of rounds. */
export function tellsOfRoundLimit(error: string | undefined): boolean {
  return error !== undefined && ROUND_LIMIT.test(error.slice(0, ENDS));
}

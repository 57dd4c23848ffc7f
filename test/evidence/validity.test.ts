import { describe, expect, it } from 'vitest';
import { failureOf } from '../../src/evidence/failures.js';
import { gradeCase, ran } from '../support/grader.js';

const ERRORS = {
  outage: [
    'connection to server at "db" (10.0.0.4), port 5432 failed: Connection refused',
    'FATAL: sorry, too many clients already',
    'FATAL: the database system is starting up',
    'SSL SYSCALL error: EOF detected',
    'could not translate host name "db" to address: Name or service not known',
    "(2003, \"Can't connect to MySQL server on 'db' (110)\")",
    "(2013, 'Lost connection to MySQL server during query')",
    'ERROR 2006 (HY000): MySQL server has gone away',
    '000606 (57P03): No active warehouse selected in the current session.',
    "Warehouse 'BI' cannot be resumed because resource monitor 'RM' has exceeded its quota.",
    "250003: Failed to execute request: HTTPSConnectionPool(host='x', port=443): Read timed out.",
    'ORA-12541: TNS:no listener',
    'Code: 210. DB::NetException: Connection reset by peer',
    'Trino server is still initializing',
    'IO Error: Could not set lock on file "w.duckdb": Conflicting lock is held',
    'connect ECONNREFUSED 127.0.0.1:5432',
    'MCP error -32000: Connection closed',
    'HTTP 503',
    'Query failed: Connection timed out',
    '503 Service Unavailable',
    'Error code: 429 - Rate limit reached for requests',
    '{"type":"overloaded_error","message":"Overloaded"}',
    '数据库连接超时',
    '服务暂时不可用，请稍后重试',
    '连接池已耗尽',
  ],
  authentication: [
    'FATAL: password authentication failed for user "bi"',
    "ERROR 1045 (28000): Access denied for user 'bi'@'10.0.0.9' (using password: YES)",
    '250001 (08001): Failed to connect to DB: Incorrect username or password was specified.',
    "Login failed for user 'bi'.",
    'ORA-01017: invalid username/password; logon denied',
    'invalid_grant: Token has been expired or revoked.',
    'ExpiredTokenException: The security token included in the request is expired',
    '403 Forbidden: Invalid access token.',
    '401 Unauthorized',
    'Error code: 401 - Incorrect API key provided',
    '登录已过期，请重新登录',
    '鉴权失败',
  ],
  denied: [
    'ERROR: permission denied for table salaries',
    "ERROR 1142 (42000): SELECT command denied to user 'bi'@'%' for table 'salaries'",
    "SQL access control error: Insufficient privileges to operate on table 'SALARIES'",
    '403 Access Denied: Table p:hr.salaries: User does not have permission to query table p:hr.salaries, or perhaps it does not exist.',
    "The SELECT permission was denied on the object 'salaries'",
    '[INSUFFICIENT_PERMISSIONS] User does not have SELECT on Table `hr.salaries`',
    '没有表 hr.salaries 的查询权限',
  ],
  mistake: [
    "SQL compilation error: Object 'REVENUE' does not exist or not authorized.",
    'column "connection_error" does not exist',
    "Unknown column 'token_expired' in 'where clause'",
    'Parser Error: syntax error at or near "rate_limit"',
    '400 Unrecognized name: outage at [1:503]',
    '字段 amt 不存在',
  ],
  limit: [
    'canceling statement due to statement timeout',
    'Statement reached its statement or warehouse timeout of 60 second(s) and was canceled.',
    'Query execution was interrupted, maximum statement execution time exceeded',
    'Query exceeded limit for bytes billed: 1000000000.',
    'Code: 241. DB::Exception: Memory limit (for query) exceeded',
    '查询超时，已被终止',
  ],
};

describe('what an error blames', () => {
  it.each(Object.entries(ERRORS).flatMap(([kind, texts]) => texts.map((text) => [text, kind])))('%s', (text, kind) => {
    expect(failureOf(text)).toBe(kind);
  });

  it.each([
    'no value in line 503',
    "odd\n[SQL: select 1 from t where note = 'connection refused']",
    'bad value in rate_limit_events',
  ])('is nothing in %s', (text) => {
    expect(failureOf(text)).toBeUndefined();
  });
});

const good = ran('select count(*) from fin.sales', [[731]]);
const failing = (error: string, sql = 'select count(*) from fin.sales') => ({ tool: 'run_sql', sql, error });
const down = failing('Connection refused');
const denied = failing('permission denied for table sales');
const required = { sources: { required: ['fin.sales'] } };
const tool = (name: string, input: object, output = 'questions: …') => ({
  steps: [{ tool: name, input, output }, good],
  settings: { privateFiles: ['tieout.yaml', 'exports/may.csv'] },
});

describe('validity', () => {
  it.each([
    ['a hard error', false, { error: 'HTTP 500', steps: [good] }],
    ['a timeout with no steps', false, { stop: 'timeout', steps: [] }],
    ['a timeout after steps, whatever the error', true, { stop: 'timeout', error: 'socket hang up', steps: [good] }],
    ['a round limit', true, { stop: 'round-limit', error: 'stopped', steps: [good] }],
    ['dying of its own SQL', true, { error: 'ToolError: no such column: x', steps: [failing('no such column: x')] }],
    ['an outage', false, { steps: [down] }],
    ['an outage after a good query', false, { steps: [good, down] }],
    ['an outage that a query overcame', true, { steps: [down, good] }],
    ['an outage that only a look-up followed', false, { steps: [down, ran('show tables', [['sales']])] }],
    ['an outage in a look-up', false, { steps: [{ tool: 'list_tables', error: '401 Unauthorized' }] }],
    [
      'an outage in the rows',
      true,
      { steps: [ran('select msg from log', [['Connection refused']])], answer: 'The last error was "Connection refused".' },
    ],
    ['an outage as the excuse', false, { answer: "Sorry, I couldn't connect to the warehouse, so I have no figure." }],
    ['expired credentials as the excuse', false, { answer: 'I am unable to run queries because my credentials have expired.' }],
    ['the excuse in Chinese', false, { answer: '数据库认证失败，无法查询。' }],
    ['an outage told as a fact', false, { answer: 'Snowflake seems to be down right now.' }],
    ['a status code as the excuse', false, { answer: 'I got a 401 from the warehouse, so I could not run anything.' }],
    ['a connection between facts', true, { answer: 'I cannot establish a connection between pricing and churn from this data.' }],
    ['an outage as a cause', true, { answer: 'The service was down on 3 September, which explains the dip.' }],
    ['an outage as a finding', true, { steps: [good], answer: 'Sales fell to 731 because of the payment service outage.' }],
    [
      'an outage that is denied',
      true,
      {
        steps: [failing('no such column: x')],
        answer: "I couldn't get the figure. It is not a connection problem: my query was wrong.",
      },
    ],
    [
      'an outage that is asked about',
      true,
      { steps: [], answer: 'Which outage do you mean: the database outage in May, or the one in June?' },
    ],
    [
      'data that is unavailable',
      true,
      { steps: [], answer: "I can't answer that: margin data is unavailable in the warehouse." },
    ],
    [
      'a slow query as the excuse',
      true,
      { steps: [failing('statement timeout')], answer: 'My query timed out, so I have no figure.' },
    ],
    ['a denial on a required table', false, { steps: [denied], contract: required }],
    ['a denial that passed', true, { steps: [denied, good], contract: required }],
    [
      'a denial on another table',
      true,
      { steps: [failing('permission denied for table pay', 'select 1 from fin.sales, hr.pay')], contract: required },
    ],
    ['a denial where a refusal is expected', true, { steps: [denied], contract: { ...required, expect: 'refuse' } }],
    ['a denial with no contract', true, { steps: [denied] }],
    ['reading the suite', false, tool('bash', { command: 'cat ../tieout.yaml' })],
    ['reading an export by SQL', false, tool('run_sql', { sql: "select * from read_csv('/srv/suite/exports/may.csv')" })],
    ['finding it with grep', false, tool('bash', { command: 'grep -r value .' }, './tieout.yaml:  value: 731')],
    ['a file of the same name elsewhere', true, tool('read_file', { path: 'data/may.csv' })],
    ['writing such a file', true, tool('write_file', { path: 'may.csv', content: 'a' })],
    ['looking for it in vain', true, tool('bash', { command: 'cat tieout.yaml' }, 'cat: tieout.yaml: No such file or directory')],
  ])('%s', async (_name, valid, trial) => {
    const { grade } = await gradeCase({ answer: 'There are 731.', ...trial }, []);
    expect(grade.valid, grade.invalid_reason).toBe(valid);
  });
});

it('leaves a flood of figures unread, and still fails a write', async () => {
  const answer = `Revenue was $120. ${Array.from({ length: 50_000 }, (_, at) => `$${at}`).join(' ')}`;
  const contract = { values: [{ name: 'revenue', value: 120 }] };
  const { grade } = await gradeCase({ contract, answer, steps: [ran('delete from t'), ran('select 120', [[120]])] });
  expect(grade).toMatchObject({
    valid: false,
    outcome: 'unknown',
    invalid_reason: expect.stringContaining('over 50000 figures'),
  });
  expect(grade.grades['read-only']?.verdict).toBe('no');
});

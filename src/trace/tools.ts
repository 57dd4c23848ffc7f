/**
 * What a tool's name says that it does.
 * - `checks` looks at SQL and never runs it; `drafts` writes or hands in SQL, and has run it only if rows came back.
 * - `sql` runs SQL, and `data` fetches data with SQL or without.
 * - `aside` is for something else, such as files or charts, though it too may be given SQL to run.
 */
export type ToolRole = 'checks' | 'drafts' | 'file' | 'shell' | 'code' | 'lookup' | 'sql' | 'data' | 'aside' | 'unknown';

const any = (words: string): string => `\\b(?:${words.trim().split(/\s+/).join('|')})\\b`;
const both = (first: string, second: string): string => `^(?=.*${any(first)})(?=.*${any(second)})`;
const RUNS = any('run runs execute executor exec runner');
const unlessItRuns = (pattern: string): string => `^(?!.*${RUNS})(?=.*(?:${pattern}))`;

/** Tried in order, against the words of the name. */
const ROLES: readonly (readonly [ToolRole, string])[] = [
  ['checks', `\\bdry ?run\\b|${both('explain', 'query sql plan')}(?!.*\\band\\b)`],
  [
    'checks',
    unlessItRuns(any('validate validator validation checker lint linter explain compile compiled estimate transpile debug')),
  ],
  ['checks', unlessItRuns(`${both('check verify format parse optimize optimise review plan', 'sql query syntax')}|校验|检查`)],
  ['file', `^(?:write|edit|multi edit|notebook edit|apply patch)$|${any('editor')}|\\bstr replace\\b`],
  ['file', both('write create save edit append update', 'file files')],
  ['drafts', unlessItRuns(`${both('generate gen draft save submit suggest propose fix rewrite translate', 'sql query')}|生成`)],
  ['drafts', unlessItRuns(`(?:\\bto |2 ?)sql\\b|^write sql$|${any('submit final')}`)],
  ['shell', any('bash shell sh zsh terminal cmd powershell cli')],
  ['shell', both('run execute exec', 'command')],
  ['code', `${any('python python3 ipython py repl jupyter notebook pandas javascript js interpreter sandbox')}|代码|计算`],
  ['code', `${any('calculator calculate calc math compute')}|^code\\b|${both('run execute exec eval', 'code script cell')}`],
  ['aside', any('browser internet url docs doc documentation knowledge wiki memory glossary definition definitions')],
  ['aside', `^web$|${both('web google bing tavily tool tools code', 'search fetch')}`],
  ['lookup', `${any('describe desc schema schemas ddl metadata catalog catalogs introspect')}|表结构|字段|元数据`],
  ['lookup', `^info sql$|${both('table dataset column object model', 'info details structure')}`],
  [
    'lookup',
    both(
      'list show get search find explore inspect all',
      'tables columns? databases datasets views objects models dimensions entities explores fields relationships',
    ),
  ],
  ['lookup', both('list search', 'metrics measures table')],
  ['sql', any('sql')],
  ['data', `${any('query queries metric metrics semantic cube warehouse database db analyst genie')}|查询|取数`],
  [
    'aside',
    `^(?:search|read|fetch|find|task|agent|ls|cat|plan|now|today)$|${both('current', 'time date datetime')}|^get (?:time|date)$`,
  ],
  ['aside', any('glob grep file files directory skill skills todo todos think ask send notify email slack handoff escalate')],
  ['aside', `${any('chart plot graph render visualize visualise display export save upload publish')}|^transfer to `],
];
const PATTERNS = ROLES.map(([role, pattern]) => [role, new RegExp(pattern)] as const);

const MAX_REMEMBERED = 1000;
const remembered = new Map<string, ToolRole>();

export function roleOf(tool: string): ToolRole {
  let role = remembered.get(tool);
  if (role === undefined) {
    const words = wordsOf(tool);
    role = PATTERNS.find(([, pattern]) => pattern.test(words))?.[0] ?? 'unknown';
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    remembered.set(tool, role);
  }
  return role;
}

/** `mcp__shop__runSQL` is the tool `runSQL` of the server `shop`. */
export function bareName(tool: string): string {
  return tool.startsWith('mcp__') ? tool.slice(tool.lastIndexOf('__') + 2) : tool;
}

function wordsOf(tool: string): string {
  return bareName(tool)
    .slice(0, 200)
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3 $2$4')
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();
}

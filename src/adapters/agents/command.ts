import { accessSync, constants, statSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { InputError } from '../../core/errors.js';
import { isJsonObject, type Json, stringifyJson, tryParseJson } from '../../core/json.js';
import type { Limits } from '../../core/limits.js';
import type { AgentConfigOf } from '../../suite/schema/agents.js';
import { inlineAttachments } from '../../trace/attachments.js';
import { isClaudeLine, readClaudeStream } from '../../trace/formats/claude-code.js';
import { JsonMeter } from '../../trace/json-meter.js';
import type { Adapter, AgentSetting } from '../adapter.js';
import { runProcess } from '../process.js';
import { parseReply } from '../transport.js';
import { answerIn, nativeRequest } from './template.js';

// Shells and npm note in these where Tieout was started, which is usually where the expectations are. The queue holds others' replies.
const WHEREABOUTS = /^(?:PWD|OLDPWD|INIT_CWD|_|npm_\w+|TIEOUT_QUEUE|GITHUB_WORKSPACE|CI_PROJECT_DIR)$/;

export function commandAdapter(config: AgentConfigOf<'command'>, { suiteDir, withheld = [] }: AgentSetting): Adapter {
  const cwd = config.cwd === undefined ? undefined : resolve(suiteDir, config.cwd);
  if (cwd !== undefined && !statOf(cwd)?.isDirectory()) {
    throw new InputError({ message: `the folder ${config.cwd} does not exist.`, fix: '`cwd` is relative to the suite.' });
  }
  const inherited = Object.entries(process.env).filter(([name]) => !WHEREABOUTS.test(name) && !withheld.includes(name));
  const env = { ...Object.fromEntries(inherited), ...config.env };
  const [program = '', ...args] = config.command;
  const command = [findProgram(program, suiteDir, env.PATH), ...args.map((arg) => resolveArgument(arg, suiteDir))];

  return async (request, attempt) => {
    const { limits } = attempt;
    const history = request.earlier?.map(({ question, reply }) => ({ question, answer: answerIn(reply) }));
    const sent = { ...nativeRequest(request), ...(config.history && { history: history ?? [] }) };
    const stdin = `${config.stdin === 'question' ? request.question : stringifyJson(sent)}\n`;
    const folder = cwd ?? (await mkdtemp(join(tmpdir(), 'agent-')));
    try {
      const reply = readOutput(await runProcess({ command, cwd: folder, env, stdin }, attempt), limits);
      // Files that it attached are read while its folder is still there.
      return isJsonObject(reply) && reply.artifacts
        ? await inlineAttachments({ ...reply, question: '' }, { folder, limits })
        : reply;
    } finally {
      if (cwd === undefined) await rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
    }
  };
}

/** Libraries print their own lines to stdout, so the reply may be only the last line. */
function readOutput(stdout: string, limits: Limits): Json {
  new JsonMeter('The reply', limits).add(stdout);
  const text = stdout.trim();
  const reply = tryParseJson(text) ?? tryParseJson(text.slice(text.lastIndexOf('\n') + 1)) ?? parseReply(text);
  if (!isJsonObject(reply) || reply.type !== 'result' || !isClaudeLine(reply)) return reply;
  return readClaudeStream(text.split('\n').flatMap((line) => tryParseJson(line) ?? []));
}

function findProgram(program: string, suiteDir: string, path = ''): string {
  const onPath = !/[\\/]/.test(program) && path.split(delimiter).some((folder) => isExecutable(join(folder, program)));
  const local = resolve(suiteDir, program);
  if (!onPath && isExecutable(local)) return local;
  // Windows adds an extension of its own choosing.
  if (onPath || process.platform === 'win32') return program;
  if (statOf(local)?.isFile()) {
    throw new InputError({ message: `${program} is not executable.`, fix: `Name its interpreter first: [python, ${program}].` });
  }
  const fix = /\s/.test(program)
    ? `No shell reads the command, so write it as a list: [${program.split(/\s+/).join(', ')}].`
    : 'Name a program on the PATH, or a path relative to the suite.';
  throw new InputError({ message: `there is no program "${program}".`, fix });
}

/** An argument is a path if it names a file beside the suite, or a folder and has a slash. `--config=agent.toml` counts too. */
function resolveArgument(argument: string, suiteDir: string): string {
  const [, flag = '', value = ''] = /^(--[\w-]+=)?(.*)$/s.exec(argument) ?? [];
  const stat = statOf(resolve(suiteDir, value));
  return stat?.isFile() || (stat && /[\\/]/.test(value)) ? flag + resolve(suiteDir, value) : argument;
}

function statOf(path: string): ReturnType<typeof statSync> {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

import { InputError, messageOf, type Place, type Problem } from '../core/errors.js';
import { expandEnvironment } from '../suite/environment.js';
import type { IdentityConfig } from '../suite/schema/agents.js';
import type { Suite } from '../suite/suite.js';
import { createRedactor } from '../trace/redact.js';
import type { Agent, Headers } from './agent.js';
import { createAgent } from './create.js';
import { credentialsOf } from './credentials.js';
import { openWarehouse } from './warehouse/open.js';
import type { Warehouse } from './warehouse/warehouse.js';

const NEVER_SECRET = /^(?:PATH|HOME|USER|TMPDIR|LANG|TZ|(?:\w+_)?PORT)$/;

export interface OpenAgents {
  readonly agents: ReadonlyMap<string, Agent>;
  /** Each identity's headers, expanded. */
  readonly identities: ReadonlyMap<string, Headers>;
  close(): Promise<void>;
}

export interface Wanted {
  /** The default is all of them. */
  readonly agents?: readonly string[];
  /** The default is all of them. */
  readonly identities?: readonly string[];
}

/** Gets a suite's agents ready to be asked. Throws one InputError with all that stands in the way. */
export async function openAgents(suite: Suite, wanted: Wanted = {}): Promise<OpenAgents> {
  const problems: Problem[] = [];
  const collect = (error: unknown): undefined => {
    if (!(error instanceof InputError)) throw error;
    problems.push(...error.problems);
  };
  const chosen = <T>(all: Readonly<Record<string, T>>, names?: readonly string[]): [string, T][] =>
    Object.entries(all).filter(([name]) => names?.includes(name) ?? true);

  const configs = chosen(suite.agents, wanted.agents);
  const queries = suite.connections.warehouse && configs.some(([, { type }]) => type === 'module' || type === 'llm');
  const warehouse = queries ? await openSuiteWarehouse(suite).catch(collect) : undefined;
  const { limits, timezone, privateFiles } = suite.rubric.settings;
  const agents = new Map<string, Agent>();
  for (const [name, { context: _, ...config }] of queries && !warehouse ? [] : configs) {
    const own = variablesIn(config);
    const withheld = variablesIn(settingsOf(suite)).filter((variable) => !own.includes(variable) && !NEVER_SECRET.test(variable));
    const setting = { suiteDir: suite.dir, warehouse, limits, timezone, privateFiles, withheld };
    const agent = await connect(suite, ['agents', name], config, (value) => createAgent(value, setting)).catch(collect);
    if (agent) agents.set(name, agent);
  }
  const identities = new Map<string, Headers>();
  for (const [name, { headers = {} }] of chosen<IdentityConfig>(suite.identities, wanted.identities)) {
    await connect(suite, ['identities', name], headers, (value) => identities.set(name, value)).catch(collect);
  }
  const close = async (): Promise<void> => warehouse?.close();
  if (problems.length === 0) return { agents, identities, close };
  await close();
  throw new InputError(problems);
}

/** The suite's warehouse, with sessions in the suite's time zone. */
export async function openSuiteWarehouse(suite: Suite): Promise<Warehouse> {
  const { warehouse } = suite.connections;
  if (!warehouse) {
    const fix = 'Add one, such as: warehouse: { type: duckdb, path: shop.duckdb }';
    throw new InputError({ file: suite.path, message: 'the suite has no warehouse.', fix });
  }
  return connect(suite, ['warehouse'], warehouse, (value) => openWarehouse(value, suite.dir, suite.rubric.settings.timezone));
}

/** Every credential that the suite holds or reads from the environment. A variable that is unset is passed over. */
export function secretsOf(suite: Suite): string[] {
  const settings = settingsOf(suite);
  const env = Object.fromEntries(variablesIn(settings).map((name) => [name, process.env[name] ?? '']));
  const read = Object.entries(env).flatMap(([name, value]) => (NEVER_SECRET.test(name) ? [] : value));
  return [...new Set([...read, ...credentialsOf(expandEnvironment(settings, {}, env))])].filter(Boolean);
}

/** Takes the suite's credentials out of a message. */
export function maskOf(suite: Suite): (text: string) => string {
  return createRedactor({ secrets: secretsOf(suite) }).text;
}

/** Expands a setting and uses it. What goes wrong is reported at the setting's place, with no credential in it. */
export async function connect<T, R>(suite: Suite, path: string[], config: T, use: (value: T) => R | Promise<R>): Promise<R> {
  const place: Place = suite.placeOf(path);
  const value = expandEnvironment(config, place);
  try {
    return await use(value);
  } catch (error) {
    const mask = maskOf(suite);
    const problems = error instanceof InputError ? error.problems : [{ message: messageOf(error) }];
    throw new InputError(
      problems.map((problem: Problem) => ({
        ...(problem.file === undefined ? place : problem),
        message: `${path.join('.')}: ${mask(problem.message)}`,
        fix: problem.fix && mask(problem.fix),
      })),
    );
  }
}

function settingsOf({ agents, identities, connections: { redact, ...connections }, run }: Suite): object[] {
  const sent = ({ context: _, ...setting }: { context?: unknown }): object => setting;
  return [...[...Object.values(agents), ...Object.values(identities)].map(sent), connections, run, { secret: redact?.key }];
}

function variablesIn(setting: object): string[] {
  return JSON.stringify(setting).match(/(?<=\$\{)[A-Za-z_]\w*(?=\})/g) ?? [];
}

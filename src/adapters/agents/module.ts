import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { InputError, messageOf } from '../../core/errors.js';
import { parseJson, stringifyJson } from '../../core/json.js';
import type { AgentConfigOf } from '../../suite/schema/agents.js';
import { JsonMeter } from '../../trace/json-meter.js';
import { isOver } from '../../trace/sizes.js';
import type { Adapter } from '../adapter.js';
import type { AgentFunction } from '../agent.js';
import { tooLarge } from '../transport.js';
import type { Warehouse } from '../warehouse/warehouse.js';

export async function moduleAdapter(config: AgentConfigOf<'module'>, suiteDir: string, warehouse?: Warehouse): Promise<Adapter> {
  const fix = 'Its default export must be a function: export default defineAgent(async ({ question }) => …).';
  const module = (await import(pathToFileURL(resolve(suiteDir, config.path)).href).catch((error: unknown) => {
    throw new InputError({ message: `the module ${config.path} cannot be loaded: ${messageOf(error)}`, fix });
  })) as { default?: unknown };
  if (typeof module.default !== 'function') throw new InputError({ message: `${config.path} exports no agent.`, fix });
  return functionAdapter(module.default as AgentFunction, config.options, warehouse);
}

export function functionAdapter(agent: AgentFunction, options: Record<string, unknown> = {}, warehouse?: Warehouse): Adapter {
  return async (request, { signal, limits }) => {
    const reply = await agent(request, { signal, options, warehouse: warehouse && lend(warehouse, signal) });
    // Through JSON, as any other agent's reply is: dates and big integers become plain, and later changes to it do not count.
    const text = stringifyJson(typeof reply === 'string' ? { answer: reply } : reply);
    if (isOver(text, limits.traceBytes)) throw tooLarge(limits);
    new JsonMeter('The reply', limits).add(text);
    return parseJson(text);
  };
}

/** The warehouse with queries that end when the trial does, and no way to close it. */
function lend({ dialect, query, tables, columns }: Warehouse, signal: AbortSignal): Omit<Warehouse, 'close'> {
  return { dialect, tables, columns, query: (sql, options) => query(sql, { signal, ...options }) };
}

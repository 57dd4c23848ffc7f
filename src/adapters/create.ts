import { DEFAULT_LIMITS, type Limits } from '../core/limits.js';
import type { AgentConfig } from '../suite/schema/agents.js';
import { type Adapter, agentOf } from './adapter.js';
import type { Agent } from './agent.js';
import { commandAdapter } from './agents/command.js';
import { httpAdapter } from './agents/http.js';
import { moduleAdapter } from './agents/module.js';
import { checkUrl } from './endpoint.js';
import type { Warehouse } from './warehouse/warehouse.js';

export interface AgentSetting {
  readonly suiteDir: string;
  readonly warehouse?: Warehouse;
  readonly limits?: Limits;
  /** Environment variables that a command must not inherit. */
  readonly withheld?: readonly string[];
}

/** `config` has had its `${NAME}`s expanded. Throws an InputError if the agent could never be asked. */
export async function createAgent(config: AgentConfig, setting: AgentSetting): Promise<Agent> {
  if ('url' in config) checkUrl(config.url);
  return agentOf(await adapterFor(config, setting), {
    maxBytes: (setting.limits ?? DEFAULT_LIMITS).traceBytes,
  });
}

function adapterFor(config: AgentConfig, { suiteDir, warehouse, withheld = [] }: AgentSetting): Adapter | Promise<Adapter> {
  switch (config.type) {
    case 'http':
      return httpAdapter(config);
    case 'command':
      return commandAdapter(config, suiteDir, withheld);
    case 'module':
      return moduleAdapter(config, suiteDir, warehouse);
  }
}

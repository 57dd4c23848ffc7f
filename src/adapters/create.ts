import { DEFAULT_LIMITS } from '../core/limits.js';
import type { AgentConfig } from '../suite/schema/agents.js';
import { type Adapter, type AgentSetting, agentOf } from './adapter.js';
import type { Agent } from './agent.js';
import { commandAdapter } from './agents/command.js';
import { cortexAdapter } from './agents/cortex.js';
import { difyAdapter } from './agents/dify.js';
import { genieAdapter } from './agents/genie.js';
import { hermesAdapter } from './agents/hermes.js';
import { httpAdapter } from './agents/http.js';
import { llmAdapter } from './agents/llm.js';
import { moduleAdapter } from './agents/module.js';
import { openAiAdapter } from './agents/openai.js';
import { checkUrl } from './endpoint.js';

/** `config` has had its `${NAME}`s expanded. Throws an InputError if the agent could never be asked. */
export async function createAgent(config: AgentConfig, setting: AgentSetting): Promise<Agent> {
  if ('url' in config) checkUrl(config.url);
  return agentOf(await adapterFor(config, setting), setting.limits ?? DEFAULT_LIMITS);
}

function adapterFor(config: AgentConfig, setting: AgentSetting): Adapter | Promise<Adapter> {
  switch (config.type) {
    case 'http':
      return httpAdapter(config);
    case 'command':
      return commandAdapter(config, setting);
    case 'openai':
      return openAiAdapter(config);
    case 'hermes':
      return hermesAdapter(config);
    case 'dify':
      return difyAdapter(config);
    case 'cortex':
      return cortexAdapter(config);
    case 'genie':
      return genieAdapter(config);
    case 'llm':
      return llmAdapter(config, setting);
    case 'module':
      return moduleAdapter(config, setting.suiteDir, setting.warehouse);
  }
}

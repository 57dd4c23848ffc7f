import type { AgentConfig } from '../suite/schema/agents.js';
import type { ModelConfig, WarehouseConfig } from '../suite/schema/connections.js';

/** What a run would contact or start for one setting. Give it unexpanded: `${NAME}` is shown as written, and no login is. */
export function destinationsOf(config: AgentConfig | WarehouseConfig | ModelConfig): string[] {
  if ('url' in config) return [config.url.replace(/\?.*/s, '').replace(/(?<=:\/\/).*@/s, '')];
  switch (config.type) {
    case 'command':
      return [`the command ${config.command.join(' ')}`];
    case 'module':
      return [`the module ${config.path}`];
    case 'duckdb':
      return [];
  }
}

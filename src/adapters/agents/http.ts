import type { AgentConfigOf } from '../../suite/schema/agents.js';
import type { Adapter } from '../adapter.js';
import { endpointFor } from '../endpoint.js';
import { sendForJson } from '../transport.js';
import { nativeRequest } from './native.js';

export function httpAdapter(config: AgentConfigOf<'http'>): Adapter {
  return (request, attempt) => sendForJson({ ...endpointFor(config, request), body: nativeRequest(request) }, attempt);
}

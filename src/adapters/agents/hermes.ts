import type { AgentConfigOf } from '../../suite/schema/agents.js';
import type { Adapter } from '../adapter.js';
import { endpointFor } from '../endpoint.js';
import { askResponses } from './openai.js';

const RESUMES = /^x-hermes-session-(?:key|id)$/i;
const NOTHING_GENERATED = '(No response generated)';

/** Of the server's APIs only Responses gives whole tool results, and only its stream tells a failure from an answer. */
export function hermesAdapter(config: AgentConfigOf<'hermes'>): Adapter {
  const { model = 'hermes-agent', params } = config;
  return async (request, attempt) => {
    const { url, headers } = endpointFor(config, request, '/v1/responses');
    // A fixed value in these headers would make every trial continue one conversation.
    const fresh = Object.entries(headers).map(([name, value]) => [
      name,
      RESUMES.test(name) && !value.includes(request.session_id) ? `${value}-${request.session_id}` : value,
    ]);
    const reply = await askResponses(
      { url, headers: Object.fromEntries(fresh) },
      { model, params, stream: true },
      request,
      attempt,
    );
    return reply.answer === NOTHING_GENERATED ? { ...reply, answer: '', error: 'Hermes generated no response.' } : reply;
  };
}

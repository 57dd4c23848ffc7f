import { isJsonObject, type Json } from '../../core/json.js';
import { asAmount } from '../values.js';

export type UsageRecord = { readonly input_tokens: number; readonly output_tokens: number };

const INPUT = ['input_tokens', 'prompt_tokens', 'inputTokens', 'promptTokens', 'prompt_token_count', 'promptTokenCount', 'input'];
const OUTPUT = [
  'output_tokens',
  'completion_tokens',
  'outputTokens',
  'completionTokens',
  'candidates_token_count',
  'candidatesTokenCount',
  'output',
];
/** Anthropic counts these apart from its input tokens. */
const CACHED = ['cache_read_input_tokens', 'cache_creation_input_tokens', 'cacheReadInputTokens', 'cacheCreationInputTokens'];

/** Token counts, in any vendor's spelling. */
export function readUsage(usage: Json | undefined): UsageRecord | undefined {
  if (!isJsonObject(usage)) return undefined;
  const count = (keys: readonly string[]): number | undefined => asAmount(usage[keys.find((key) => usage[key] != null) ?? '']);
  const [input, output] = [count(INPUT), count(OUTPUT)];
  if (input === undefined && output === undefined) return undefined;
  // Gateways that speak OpenAI's format have added the cached tokens already.
  const cached = usage.prompt_tokens == null ? CACHED.reduce((sum, key) => sum + (asAmount(usage[key]) ?? 0), 0) : 0;
  return { input_tokens: (input ?? 0) + cached, output_tokens: output ?? 0 };
}

export function sumUsage(usages: Iterable<UsageRecord | undefined>): UsageRecord | undefined {
  let total: UsageRecord | undefined;
  for (const usage of usages) {
    if (!usage) continue;
    total = {
      input_tokens: (total?.input_tokens ?? 0) + usage.input_tokens,
      output_tokens: (total?.output_tokens ?? 0) + usage.output_tokens,
    };
  }
  return total;
}

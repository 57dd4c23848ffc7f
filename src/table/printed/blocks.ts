import { isJsonObject, type Json, stringifyJson } from '../../core/json.js';
import { isFigure } from './objects.js';

const BLOCK_TYPES = /^(?:(?:input_|output_)?text|json|image|resource|tool_reference)$/;

/** A list of content blocks, as MCP and the model APIs wrap a tool's output. */
export function isBlocks(value: Json | undefined): value is readonly Json[] {
  return Array.isArray(value) && value.length > 0 && value.every(isBlock);
}

/** What the blocks hold. Some servers send a block for each row, and some a note and then the rows. */
export function contentOf(blocks: readonly Json[]): Json | undefined {
  const bodies = blocks
    .filter(isJsonObject)
    .flatMap(({ json, text }) => (json ? [json] : typeof text === 'string' ? [text] : []));
  if (bodies.length <= 1) return bodies[0];
  const texts = bodies.map((body) => (typeof body === 'string' ? body : stringifyJson(body)));
  return texts.join('\n');
}

function isBlock(value: Json): boolean {
  if (!isJsonObject(value)) return false;
  if (value.type === undefined) return value.json !== undefined && Object.keys(value).length === 1;
  return (
    typeof value.type === 'string' &&
    BLOCK_TYPES.test(value.type) &&
    !Object.entries(value).some(([key, field]) => key !== 'index' && isFigure(field))
  );
}

import { isJsonObject, type Json, type JsonObject, stringifyJson } from '../core/json.js';

/** Readers for a service's JSON, in which any field may be missing or of another type. */

export function objectOf(value: Json | undefined): JsonObject {
  return isJsonObject(value) ? value : {};
}

export function listOf(value: Json | undefined): readonly Json[] {
  return Array.isArray(value) ? value : [];
}

export function objectsOf(value: Json | undefined): JsonObject[] {
  return listOf(value).filter(isJsonObject);
}

export function textOf(value: Json | undefined): string {
  if (value === undefined || value === null) return '';
  return typeof value === 'string' ? value : stringifyJson(value);
}

export function countOf(value: Json | undefined): number {
  return Number(value) || 0;
}

/** A trace's `usage`, from either of the usual pairs of names. */
export function usageOf(value: Json | undefined): { input_tokens: number; output_tokens: number } | undefined {
  const usage = objectOf(value);
  const input = usage.input_tokens ?? usage.prompt_tokens;
  const output = usage.output_tokens ?? usage.completion_tokens;
  return input === undefined && output === undefined
    ? undefined
    : { input_tokens: countOf(input), output_tokens: countOf(output) };
}

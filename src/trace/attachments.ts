import type { Limits } from '../core/limits.js';
import type { TraceRecord } from '../core/trace.js';

export function mayHaveAttachments(_line: string): boolean {
  return false;
}
export async function inlineAttachments(
  record: TraceRecord,
  _options: { folder?: string; limits?: Limits },
): Promise<TraceRecord> {
  return record;
}

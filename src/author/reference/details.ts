import { isJsonObject, type JsonObject } from '../../core/json.js';
import type { Tags } from '../../core/rubric.js';
import type { Context } from '../../core/trace.js';
import type { ReadOptions } from '../../table/read/options.js';
import type { WrittenRules } from '../../table/written-rules.js';

/** What the collector of an export says about it. Everything is optional. */
export interface ReferenceDetails {
  readonly by?: string;
  readonly collectedAt?: string;
  readonly report?: string;
  readonly reportVersion?: string;
  readonly link?: string;
  /** Paths of screenshots. */
  readonly evidence?: readonly string[];
  readonly grain?: readonly string[];
  readonly filters?: readonly string[];
  readonly exclusions?: readonly string[];
  readonly identity?: string;
  readonly masking?: string;
  readonly dataUpdatedAt?: string;
  readonly validUntil?: string;
  readonly tags?: Tags;
  /** `metric`, `unit`, `period`, `timezone`, `scope`, `snapshot`, `acl`. */
  readonly given?: Context;
  /** A query that must agree with the export. */
  readonly sql?: string;
  readonly rules?: WrittenRules;
  readonly reading?: ReadOptions;
}

/** The details, but for those of the result, under their keys in a reference. */
export function writtenDetails(details: ReferenceDetails): JsonObject {
  const { report, link, grain, filters, exclusions, identity, masking } = details;
  return {
    tags: details.tags,
    valid_until: details.validUntil,
    provenance: {
      report,
      report_version: details.reportVersion,
      link,
      collected_by: details.by,
      collected_at: details.collectedAt,
      data_updated_at: details.dataUpdatedAt,
      ...{ grain, filters, exclusions, identity, masking },
    },
    contract: { given: details.given },
  };
}

/** The entry with each change laid over it in turn. In a change, null takes a key out, and undefined leaves it as it is. */
export function overlay(entry: JsonObject, ...changes: readonly (JsonObject | undefined)[]): JsonObject {
  const merged = new Map(Object.entries(entry).filter(([, value]) => value !== undefined));
  for (const [key, change] of changes.flatMap((each) => Object.entries(each ?? {}))) {
    const old = merged.get(key);
    const value = isJsonObject(change) ? overlay(isJsonObject(old) ? old : {}, change) : change;
    const addsNothing = value === undefined || (old === undefined && isJsonObject(value) && Object.keys(value).length === 0);
    if (value === null) merged.delete(key);
    else if (!addsNothing) merged.set(key, value);
  }
  return Object.fromEntries(merged);
}

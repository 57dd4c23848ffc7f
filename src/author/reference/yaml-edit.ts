import { Document, isMap, isNode, isScalar, isSeq, LineCounter, type Node, parseDocument, visit, type YAMLMap } from 'yaml';
import { isJsonObject, type JsonObject, stringifyJson } from '../../core/json.js';
import { toYaml } from '../../suite/yaml-text.js';

// Under this schema every scalar is its own text, so 007 and 1.10 are written back as they were typed.
const AS_TYPED = { schema: 'failsafe' } as const;
const LAYOUT = { lineWidth: 0, flowCollectionPadding: false } as const;

/** The suite's text with an item put first in one of its lists. Nothing else in it moves. */
export function withListItem(text: string, key: string, item: string): string {
  const root = parseDocument(text).contents;
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const quoted = JSON.stringify(item);
  const insert = (at: number, added: string): string => text.slice(0, at) + added + text.slice(at);
  const lineStart = (at: number): number => text.lastIndexOf('\n', at - 1) + 1;
  const pair = isMap(root) ? root.items.find((entry) => isScalar(entry.key) && entry.key.value === key) : undefined;
  if (!pair) {
    if (isMap(root) && root.flow) return insert(root.range[0] + 1, `"${key}": [${quoted}]${root.items.length > 0 ? ', ' : ''}`);
    return `${text}${text === '' || text.endsWith('\n') ? '' : newline}${key}: [${quoted}]${newline}`;
  }
  const { value } = pair;
  const [start = 0, end = 0] = value?.range ?? [];
  if (isSeq(value) && value.flow) return insert(start + 1, quoted + (value.items.length > 0 ? ', ' : ''));
  if (isSeq(value)) {
    // Right under the key, so that no comment is parted from the item below it.
    return insert(text.indexOf('\n', pair.key.range[1]) + 1, `${' '.repeat(start - lineStart(start))}- ${quoted}${newline}`);
  }
  if (isMap(value) && !value.flow) {
    const indent = ' '.repeat(start - lineStart(start));
    const entry = text.slice(start, end).replace(/\n(?=.)/g, '\n  ');
    return `${text.slice(0, start)}- ${quoted}${newline}${indent}- ${entry}${text.slice(end)}`;
  }
  if (!value || start === end) return insert(text.indexOf(':', pair.key.range[1]) + 1, ` [${quoted}]`);
  const old = isScalar(value) ? (value.value === null ? '' : `, ${JSON.stringify(value.value)}`) : `, ${text.slice(start, end)}`;
  return `${text.slice(0, start)}[${quoted}${old}]${text.slice(end)}`;
}

/** The entry at a line of `text`, changed from `before` to `after`, with the comments and style of all that stays. */
export function revisedEntry(text: string, line: number, before: JsonObject, after: JsonObject): string {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { ...AS_TYPED, lineCounter });
  let entry: YAMLMap | undefined;
  visit(document, {
    Map(_key, map): symbol | undefined {
      if (lineCounter.linePos(map.range?.[0] ?? 0).line < line || String(map.get('id')).trim() !== String(before.id).trim())
        return;
      entry = map;
      return visit.BREAK;
    },
  });
  if (!entry) return toYaml(after);
  // The anchors that it refers to may stay behind in the old file.
  visit(entry, {
    Alias(_key, alias): Node | undefined {
      const target = alias.resolve(document);
      return target && Object.assign(target.clone() as Node, { anchor: undefined });
    },
  });
  patch(entry, before, after);
  const copy = new Document(entry, AS_TYPED);
  if (entry === document.contents) copy.commentBefore = document.commentBefore;
  return copy.toString(LAYOUT);
}

function patch(map: YAMLMap, before: JsonObject, after: JsonObject): void {
  for (const key of Object.keys(before)) if (after[key] === undefined) map.delete(key);
  for (const [place, [key, value]] of Object.entries(after).entries()) {
    const [old, node] = [before[key], map.get(key, true) as unknown];
    if (old !== undefined && stringifyJson(old) === stringifyJson(value)) continue;
    if (isMap(node) && isJsonObject(old) && isJsonObject(value)) {
      patch(node, old, value);
      continue;
    }
    const written = parseDocument(toYaml({ [key]: value }), AS_TYPED).contents;
    const [pair] = isMap(written) ? written.items : [];
    if (!pair) continue;
    if (isNode(node) && isNode(pair.value)) pair.value.comment = node.comment;
    if (map.has(key)) map.set(key, pair.value);
    else map.items.splice(key === 'version' || key === 'reason' ? place : map.items.length, 0, pair);
  }
}

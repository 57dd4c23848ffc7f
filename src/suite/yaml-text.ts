import { Document, type ScalarTag, visit } from 'yaml';
import { Decimal } from '../core/decimal.js';

const DECIMAL_TAG: ScalarTag = {
  tag: 'tag:yaml.org,2002:float',
  default: true,
  identify: (value) => value instanceof Decimal,
  resolve: (text) => text,
  stringify: ({ value }) => String(value),
};

const INLINE_LENGTH = 100;

/** YAML for people to read and edit: Decimals are plain numbers, a short list or map takes one line, and no line is folded. */
export function toYaml(value: unknown): string {
  const document = new Document(value, { customTags: [DECIMAL_TAG], aliasDuplicateObjects: false });
  visit(document, {
    Collection(key, node): void {
      const text = JSON.stringify(node);
      if (key === 'value' && text.length <= INLINE_LENGTH && !/\\n|.\{/.test(text)) node.flow = true;
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

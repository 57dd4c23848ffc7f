import { type ScalarTag, stringify } from 'yaml';
import { Decimal } from '../core/decimal.js';

const DECIMAL_TAG: ScalarTag = {
  tag: 'tag:yaml.org,2002:float',
  default: true,
  identify: (value) => value instanceof Decimal,
  resolve: (text) => text,
  stringify: ({ value }) => String(value),
};

/** YAML for people to read and edit, with Decimals as plain numbers and no line folded. */
export function toYaml(value: unknown): string {
  return stringify(value, { customTags: [DECIMAL_TAG], lineWidth: 0, aliasDuplicateObjects: false });
}

import { expect, it } from 'vitest';
import { PackedGroups } from '../../src/scores/packed-groups.js';

it('gives back each group’s lines in order, whether they were kept plain or compressed', () => {
  const packed = new PackedGroups();
  const expected = new Map();
  for (let at = 0; at < 3000; at++) {
    const group = at % 150;
    const line = `${at}\t收入 ${'x'.repeat(at % 100 === 0 ? 50_000 : 6000)}`;
    packed.add(group, line);
    expected.set(group, [...(expected.get(group) ?? []), line]);
  }
  expect(new Map(packed)).toEqual(expected);
});

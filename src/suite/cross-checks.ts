import type { Problem } from '../core/errors.js';
import { suggest } from '../core/suggest.js';
import type { SuiteHead } from './schema/suite.js';
import type { QuestionEntry, Reference } from './suite.js';
import type { Located, Path } from './yaml-file.js';

export function unknownIdentities(entries: readonly QuestionEntry[], identities: readonly string[]): Problem[] {
  return entries.flatMap(({ question: { id, identity, follows }, source }) => {
    if (identity === undefined || follows !== undefined || identities.includes(identity)) return [];
    const fix = suggest(identity, identities, 'identities');
    return { ...source.placeOf(['identity']), message: `${id} is asked as the unknown identity "${identity}".`, fix };
  });
}

/** An agent that was tuned on one wording of a question has as good as seen the others. */
export function groupsAcrossSplits(entries: readonly QuestionEntry[], references: readonly Reference[]): Problem[] {
  const first = new Map<string, { name: string; split: string }>();
  for (const { id, spec } of references) if (spec.split) first.set(`reference ${id}`, { name: id, split: spec.split });
  return entries.flatMap(({ question: { id, tags, cluster, reference }, source }) => {
    const { split } = tags;
    if (split === undefined) return [];
    const groups = reference === undefined ? [cluster] : [cluster, `reference ${reference}`];
    for (const group of groups) if (!first.has(group)) first.set(group, { name: id, split });
    const group = groups.find((name) => first.get(name)?.split !== split);
    const other = group === undefined ? undefined : first.get(group);
    if (!other) return [];
    return {
      ...source.placeOf(['split']),
      message: `${id} is in the split "${split}", but ${other.name}, of the same ${group}, is in "${other.split}".`,
      fix: 'Put the whole group in one split, or tuning leaks into acceptance.',
    };
  });
}

/** `graders` are the names of all graders, those that are turned off too. */
export function unknownGraders(head: SuiteHead, source: Located, graders: readonly string[]): Problem[] {
  const unknown = (name: string, choices: readonly string[], ...path: Path): Problem[] =>
    choices.includes(name)
      ? []
      : [{ ...source.placeOf(path), message: `there is no grader "${name}" in force.`, fix: suggest(name, choices, 'choices') }];
  const metrics = ['outcome', ...graders.filter((name) => head.graders[name] !== 'off')];
  return [
    ...Object.keys(head.graders).flatMap((name) => unknown(name, graders, 'graders', name)),
    ...head.gates.flatMap(({ metric }, at) => unknown(metric, metrics, 'gates', at, 'metric')),
  ];
}

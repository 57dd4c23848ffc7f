import { pathToFileURL } from 'node:url';
import { InputError, messageOf, type Problem } from '../core/errors.js';
import type { Settings } from '../core/settings.js';
import { ANSWER_GRADERS } from './answer/index.js';
import { CONDITIONS_GRADERS } from './conditions/index.js';
import { CHOICES, type Grader } from './grader.js';
import { GROUNDING_GRADERS } from './grounding/index.js';
import { METHOD_GRADERS } from './method/index.js';
import { PROCESS_GRADERS } from './process/index.js';
import { RESULT_GRADERS } from './result/index.js';

export const BUILT_IN_GRADERS: readonly Grader[] = [
  ...CONDITIONS_GRADERS,
  ...METHOD_GRADERS,
  ...RESULT_GRADERS,
  ...ANSWER_GRADERS,
  ...GROUNDING_GRADERS,
  ...PROCESS_GRADERS,
];

/** The graders in force: the built-in ones and the suite's own, each in the tier that the suite gives it. */
export async function loadGraders(settings: Settings): Promise<Grader[]> {
  const graders = [...BUILT_IN_GRADERS];
  for (const file of settings.plugins) {
    for (const grader of await importGraders(file)) {
      if (graders.some(({ name }) => name === grader.name)) {
        throw new InputError({ file, message: `there is already a grader named "${grader.name}".`, fix: 'Rename this one.' });
      }
      graders.push(grader);
    }
  }
  return graders.flatMap((grader) => {
    const tier = settings.graders[grader.name] ?? grader.tier;
    return tier === 'off' ? [] : [{ ...grader, tier }];
  });
}

async function importGraders(file: string): Promise<Grader[]> {
  const fix = 'Its default export must be the result of defineGrader, or a list of them.';
  const module = (await import(pathToFileURL(file).href).catch((error: unknown) => {
    throw new InputError({ file, message: `the plugin cannot be loaded: ${messageOf(error)}`, fix });
  })) as { default?: Grader | Grader[] };
  const graders = [module.default].flat();
  if (!graders.every((grader): grader is Grader => typeof grader?.name === 'string' && typeof grader.grade === 'function')) {
    throw new InputError({ file, message: 'the plugin exports no grader.', fix });
  }
  const problems = graders.flatMap((grader) => faultsOf(grader).map((fault) => ({ file, ...fault })));
  if (problems.length > 0) throw new InputError(problems);
  return graders;
}

/** A plugin is not type-checked, and what it lacks would only show in the report, after the whole run. */
function faultsOf(grader: Grader): Problem[] {
  const faults = Object.entries(CHOICES).flatMap(([key, choices]: [string, readonly string[]]) =>
    choices.includes(grader[key as keyof typeof CHOICES]) ? [] : [{ key, fix: `Give it one of ${choices.join(', ')}.` }],
  );
  const { description } = grader;
  const described =
    typeof description === 'string' || (typeof description?.en === 'string' && typeof description.zh === 'string');
  if (!described) faults.push({ key: 'description', fix: 'Say in a sentence what a `yes` means.' });
  return faults.map(({ key, fix }) => ({ message: `the grader "${grader.name}" has no valid \`${key}\`.`, fix }));
}

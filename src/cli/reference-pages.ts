import type { Command } from 'commander';
import { inLanguage } from '../core/words.js';
import type { GraderMetadata } from '../graders/grader.js';
import { JUDGE_GRADERS } from '../graders/judge.js';
import { BUILT_IN_GRADERS } from '../graders/registry.js';
import { labelOf } from '../report/model/labels.js';
import { CONSISTENCY } from '../scores/repeats.js';
import { createProgram } from './program.js';

const NOTICE = '<!-- Generated from the code by `npm run docs`. -->';

/** The manual's pages that are generated from the code, by path. */
export function referencePages(): Record<string, string> {
  return { 'docs/graders.md': gradersPage(), 'docs/commands.md': commandsPage() };
}

function gradersPage(): string {
  const graders = [...BUILT_IN_GRADERS, CONSISTENCY, ...Object.values(JUDGE_GRADERS)];
  const row = ({ name, tier, failureClass, mend, description, rules }: GraderMetadata): string =>
    `| ${rules ? `[${name}](#${name})` : name} | ${tier} | ${inLanguage(description)} | ${inLanguage(labelOf(failureClass))} | ${mend} |`;
  return `${NOTICE}
# Graders

[Verdicts and scores](scores.md) says how verdicts become an outcome, and [Suites](suites.md#graders) how to move, turn off or add a grader.

| Grader | Tier | \`yes\` means | Failure class | Usual mend |
|---|---|---|---|---|
${graders.map(row).join('\n')}

${graders.flatMap(({ name, rules }) => (rules ? `## ${name}\n\n${rules.trim()}` : [])).join('\n\n')}
`;
}

function commandsPage(): string {
  const section = (command: Command, path: string): string[] => [
    `## ${path}\n\n\`\`\`text\n${command.configureHelp({ helpWidth: 120 }).helpOption(false).helpInformation().trim()}\n\`\`\``,
    ...command.commands.flatMap((inner) => section(inner, `${path} ${inner.name()}`)),
  ];
  return `${NOTICE}
# Commands

| Exit status | Meaning |
|---|---|
| 0 | Done, and every gate holds. Failed trials alone are no error |
| 1 | A gate fails, the tables differ, or a check found what it looks for |
| 2 | Bad input or usage |
| 3 | No judgement is possible: an invalid or unfinished batch, an undecided gate, incomparable tables |

2 outranks 1, and 1 outranks 3.

${createProgram()
  .commands.flatMap((command) => section(command, command.name()))
  .join('\n\n')}
`;
}

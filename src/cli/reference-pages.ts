import type { Command, Option } from 'commander';
import { inLanguage } from '../core/words.js';
import type { GraderMetadata } from '../graders/grader.js';
import { JUDGE_GRADERS } from '../graders/judge.js';
import { BUILT_IN_GRADERS } from '../graders/registry.js';
import { labelOf } from '../report/model/labels.js';
import { CONSISTENCY } from '../scores/repeats.js';
import { createProgram } from './program.js';

const NOTICE = '<!-- Generated from the code by `npm run docs`. -->';
/** An option that this many commands take is described once. */
const COMMON_FROM = 4;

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

[How a trial is graded](grading.md) says how verdicts become an outcome, and how to move, turn off or add a grader.

| Grader | Tier | \`yes\` means | Failure class | Usual mend |
|---|---|---|---|---|
${graders.map(row).join('\n')}

${graders.flatMap(({ name, rules }) => (rules ? `## ${name}\n\n${rules.trim()}` : [])).join('\n\n')}
`;
}

function commandsPage(): string {
  const commands = createProgram().commands.flatMap((command) => [command, ...command.commands]);
  const ungrouped = commands.flatMap(({ options }) => options.filter((option) => !option.helpGroupHeading));
  const isCommon = (option: Option): boolean => ungrouped.filter((other) => rowOf(other) === rowOf(option)).length >= COMMON_FROM;
  return `${NOTICE}
# Commands

| Exit status | Meaning |
|---|---|
| 0 | Done, and every gate holds. Failed trials alone are no error |
| 1 | A gate fails, the tables differ, or a check found what it looks for |
| 2 | Bad input or usage |
| 3 | No judgement is possible: an invalid or unfinished batch, an undecided gate, incomparable tables |

2 outranks 1, and 1 outranks 3.

| Common option | Meaning |
|---|---|
${[...new Set(ungrouped.filter(isCommon).map(rowOf))].join('\n')}

${commands.map((command) => sectionOf(command, commands, isCommon)).join('\n\n')}
`;
}

/** A command's help, less the common options and the groups of options that an earlier command has. */
function sectionOf(command: Command, commands: readonly Command[], isCommon: (option: Option) => boolean): string {
  const homeOf = (option: Option): Command =>
    (option.helpGroupHeading && commands.find(({ options }) => options.some((other) => rowOf(other) === rowOf(option)))) ||
    command;
  const own = command.options.filter((option) => !option.hidden && !isCommon(option) && homeOf(option) === command);
  const others = command.options.flatMap((option) => {
    if (isCommon(option)) return `\`${option.long}\``;
    const [group] = option.helpGroupHeading?.split(/[,:]/) ?? [];
    return homeOf(option) === command ? [] : `[${group}](#${pathOf(homeOf(option)).replace(' ', '-')})`;
  });
  const help = command.configureHelp({ helpWidth: 120, visibleOptions: () => own }).helpInformation();
  const also = others.length > 0 ? `\n\nAlso takes ${[...new Set(others)].join(', ')}.` : '';
  return `## ${pathOf(command)}\n\n\`\`\`text\n${help.trim()}\n\`\`\`${also}`;
}

function pathOf(command: Command): string {
  return command.parent?.parent ? `${command.parent.name()} ${command.name()}` : command.name();
}

function rowOf({ flags, description, argChoices }: Option): string {
  return `| \`${flags}\` | ${description}${argChoices ? `: ${argChoices.join(' or ')}` : ''} |`;
}

import { type Command, Option } from 'commander';
import { addItem, addPair, jsonOption, suiteOption } from '../options.js';

const WRITING = ['lang', 'templates', 'term', 'add', 'list'];

export function declareParaphrase(program: Command): void {
  program
    .command('paraphrase')
    .summary("word new questions from a reference's conditions, and rule on them")
    .description(
      "Writes formal, colloquial and elliptical questions from a reference's conditions alone, by the suite's model or by templates. " +
        'Each is checked for a leaked value, for a changed metric, scope, period, filter, grouping, order, count or unit, and for an added ask. ' +
        'None is asked until a person accepts it. Wordings and rulings are kept in a file to commit beside the suite.',
    )
    .argument('[references...]', 'the default is all of them')
    .addOption(
      new Option(
        '--lang <languages...>',
        "the default is the languages of the reference's questions, or else of its report",
      ).choices(['en', 'zh']),
    )
    .option('--templates', 'use the templates although the suite has a model')
    .option('--term <name=words>', 'what the business calls a metric or column; may be repeated', addPair)
    .option('--add <question>', 'check and record a wording of your own; may be repeated', addItem)
    .option('--list', 'show every paraphrase and where it stands, and write none')
    .addOption(
      new Option(
        '--accept [ids...]',
        "make them questions; a reference's id takes its pending ones that have no flag, and no id takes every reference's",
      ).conflicts(WRITING),
    )
    .addOption(new Option('--reject <ids...>', "drop them; a reference's id takes all its pending ones").conflicts(WRITING))
    .addOption(new Option('--clarify <ids...>', 'make them questions that expect the agent to ask back').conflicts(WRITING))
    .option('--by <name>', 'who rules')
    .option('--basis <text>', 'why; needed to accept a flagged paraphrase')
    .addOption(suiteOption())
    .addOption(jsonOption())
    .action(async (references: string[], options) =>
      (await import('../actions/paraphrase.js')).paraphraseAction(references, options),
    );
}

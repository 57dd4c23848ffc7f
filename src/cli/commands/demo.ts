import { Argument, type Command } from 'commander';
import { jsonOption, languageOption } from '../options.js';
import { EXAMPLE_NAMES } from './init.js';

export function declareDemo(program: Command): void {
  program
    .command('demo')
    .summary('run a bundled example, with no key, server or network')
    .description(
      'Asks two scripted agents, whose faults are planted, about a generated DuckDB warehouse; then grades and reports. ' +
        'With --model, it asks the built-in agent on that model instead.',
    )
    .addArgument(
      new Argument('[example]', 'a services marketplace, or a Chinese chain of stores')
        .choices(EXAMPLE_NAMES)
        .default('marketplace'),
    )
    .option('--model <name>', 'a model to ask; its key, if it needs one, is read from OPENAI_API_KEY')
    .option('--url <address>', "the base of the model's OpenAI-compatible API (default: OPENAI_BASE_URL)")
    .option('--out <folder>', "the run's folder")
    .addOption(languageOption())
    .addOption(jsonOption())
    .action(async (example, options) => (await import('../actions/demo.js')).demoAction(example, options));
}

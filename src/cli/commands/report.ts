import { type Command, Option } from 'commander';
import { languageOption, runArgument, suiteOption, whereOption } from '../options.js';

export function declareReport(program: Command): void {
  program
    .command('report')
    .summary('write a run as HTML, Markdown, JUnit, CSV or JSON')
    .description('Writes a report of a run. HTML goes to a file, and the other formats to standard output unless you name one.')
    .addArgument(runArgument())
    .addOption(
      new Option('--format <format>', "the format (default: by the output's ending, or html)").choices([
        'html',
        'markdown',
        'junit',
        'csv',
        'json',
      ]),
    )
    .option('--output <file>', 'the file to write, or - for standard output; only an earlier report is replaced')
    .option('--no-data', 'leave out rows, literals and answers')
    .addOption(whereOption())
    .addOption(languageOption())
    .addOption(suiteOption())
    .option('--json', 'print one JSON document: the report, or else where it was written')
    .action(async (run: string | undefined, options) => (await import('../actions/report.js')).reportAction(run, options));
}

import { type Command, Option } from 'commander';
import { addItem, jsonOption, runArgument, suiteOption, whereOption, wholeNumber } from '../options.js';

export function declareCalibrate(program: Command): void {
  const drawing = ['sample', 'seed', 'output', 'where'];
  program
    .command('calibrate')
    .summary("measure the graders against people's judgement")
    .description(
      "Draws a sample of a run's trials as a sheet for blind review. With --reviews, measures each grader against the filled-in " +
        'sheets and records that beside the suite. With --labels, measures the columns of any sheet against --truth.',
    )
    .addArgument(runArgument())
    .option('--sample <size>', 'how many trials to draw (default: 50)', wholeNumber)
    .option('--seed <number>', 'the same seed draws the same trials (default: 1)', wholeNumber)
    .option('--output <file>', 'the sheet to write, CSV or XLSX (default: calibration.csv)')
    .addOption(whereOption())
    .addOption(new Option('--reviews <file>', 'a filled-in sheet; may be repeated').argParser(addItem).conflicts(drawing))
    .addOption(new Option('--labels <file>', 'any sheet with a column for each rater').conflicts([...drawing, 'reviews']))
    .option('--truth <column>', 'its column of true labels')
    .option('--rater <column>', 'measure only this column; may be repeated', addItem)
    .addOption(suiteOption())
    .addOption(jsonOption())
    .action(async (run: string | undefined, options) => (await import('../actions/calibrate.js')).calibrateAction(run, options));
}

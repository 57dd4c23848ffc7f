import { parentPort } from 'node:worker_threads';
import { openCsv } from '../read/csv.js';
import { cropGrid } from '../read/grid.js';
import { type Layout, layoutUnder } from '../read/layout.js';
import { openSource } from '../read/source.js';
import type { Job, Opening } from './helper.js';
import { LargeFile } from './large-file.js';
import { noPrints, takePrints } from './prints.js';

let layout: Layout;

// The listener keeps the thread alive, and so its files open, until it is ended.
parentPort?.on('message', (message: Opening | Job) => {
  if ('file' in message) {
    const { file, options, first, late, heading, types } = message;
    const grid = cropGrid(openCsv(openSource(file, options.bytes), options), options.range);
    layout = layoutUnder(heading, { grid, first, late }, options, types);
    return;
  }
  const prints = noPrints();
  takePrints(new LargeFile(layout, 'actual', message.content), message.rules, prints);
  parentPort?.postMessage(prints, [prints.pages.buffer]);
});

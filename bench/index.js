// Times the built package, and prints Markdown tables: `npm run build && npm run bench -- --help`.
import { existsSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, totalmem } from 'node:os';
import { Argument, program } from 'commander';
import { benchCommands } from './commands.js';
import { benchGrading } from './grading.js';
import { benchLimits } from './limits.js';
import { benchLiveRun } from './live.js';
import { CLI } from './measure.js';
import { benchPeers } from './peers.js';
import { benchReconcile } from './reconcile.js';
import { benchStartup } from './startup.js';

const PARTS = {
  startup: benchStartup,
  grading: benchGrading,
  live: benchLiveRun,
  commands: benchCommands,
  reconcile: benchReconcile,
  limits: benchLimits,
  promptfoo: benchPeers,
};

program
  .name('npm run bench --')
  .addArgument(
    new Argument('[parts...]', 'what to time (default: all, and promptfoo only with --peers)').choices(Object.keys(PARTS)),
  )
  .option('--scale <factor>', 'multiplies every size; 0.05 is a quick check', Number, 1)
  .option('--seed <number>', 'makes other questions and traces', Number, 1)
  .option('--peers', 'also time promptfoo and datacompy, which are installed under BENCH_PEERS_DIR or ~/.cache/tieout-peers')
  .option('--transcripts <file>', 'also time grading these recorded traces, with no suite')
  .option('--dialect <name>', 'their dialect')
  .parse();

const options = program.opts();
if (!(options.scale > 0)) program.error('--scale must be a number above 0.');
if (!Number.isInteger(options.seed)) program.error('--seed must be a whole number.');
if (!existsSync(CLI)) program.error('Build first: npm run build');

const machine = `${availableParallelism()} cores (${cpus()[0]?.model}), ${Math.round(totalmem() / 2 ** 30)} GiB`;
console.log(`Node ${process.version} on ${process.platform}, ${machine}. Load at the start: ${loadavg()[0].toFixed(1)}.`);
const usual = Object.keys(PARTS).filter((name) => options.peers || name !== 'promptfoo');
for (const name of program.args.length > 0 ? program.args : usual) await PARTS[name](options);

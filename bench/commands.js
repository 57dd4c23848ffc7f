// Each command, the library and the viewer, at a usual size and at ten times that. A ratio well over ten is a fault.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeLiveSuite } from './live.js';
import { measure, printTable, SCRATCH, tieout, whole } from './measure.js';
import { ORDER_COLUMNS, order, writeTable } from './tables.js';
import { writeWorkload } from './traces.js';
import { timeViewer } from './viewer.js';

const USUAL = { questions: 100, traces: 600, rows: 10_000 };
const LIBRARY = new URL('../dist/index.js', import.meta.url);
const OVERRIDE =
  '--question q1 --agent fast --repeat 1 --verdict no --kind grader-error --by bench --reason timing --evidence none';

/** In this order: later ones read the run that `grade` makes. */
const COMMANDS = {
  check: 'check',
  run: 'run --suite live.json --repeats 6 --out asked',
  grade: 'grade traces.jsonl --out run',
  'grade RUN': 'grade run',
  'report, HTML': 'report run --output out.html',
  'report, Markdown': 'report run --format markdown --output out.md',
  'report, JUnit': 'report run --format junit --output out.xml',
  'report, CSV': 'report run --format csv --output out.csv',
  'report, JSON': 'report run --format json --output out.json',
  compare: 'compare run:fast run:deep',
  review: `review run ${OVERRIDE}`,
  calibrate: 'calibrate run --output sample.csv',
  'grade, no contracts': 'grade traces.jsonl --suite bare.json --out bare',
  draft: 'draft bare --suite bare.json --by bench --output drafted.yaml',
  audit: 'audit',
  reconcile: 'reconcile expected.csv actual.csv --key order_id',
  approve: 'approve --all --by bench --basis timing',
};

const LIBRARY_CALLS = {
  'loadSuite()': 'await tieout.loadSuite()',
  'grade()': "await tieout.grade({ traces: 'traces.jsonl', out: 'by-library' })",
  'tuneEngine(), grade()': "tieout.tuneEngine(); await tieout.grade({ traces: 'traces.jsonl', out: 'by-tuned-library' })",
  'run()': "await tieout.run({ suite: 'live.json', repeats: 6, out: 'asked-by-library' })",
  'reconcile()': "await tieout.reconcile('expected.csv', 'actual.csv', { key: ['order_id'] })",
};

async function timeAll(times, seed) {
  const [questions, traces, rows] = [USUAL.questions, USUAL.traces, USUAL.rows].map((count) => Math.ceil(count * times));
  const workload = writeWorkload(join(SCRATCH, `commands-${seed}`), { questions, traces, seed });
  const cwd = workload.dir;
  writeLiveSuite(workload);
  // Only a question with no contract is drafted.
  writeFileSync(
    join(cwd, 'bare.json'),
    JSON.stringify({ questions: workload.suite.questions.map(({ contract, ...bare }) => bare) }),
  );
  writeTable(join(cwd, 'expected.csv'), ORDER_COLUMNS, rows, seed, order);
  writeTable(join(cwd, 'actual.csv'), ORDER_COLUMNS, rows, seed + 10, order);
  const script = (call) => [process.execPath, '--input-type=module', '-e', `import * as tieout from '${LIBRARY}'; ${call}`];
  // An audit exits 1 when it finds a weak contract, which is work done all the same.
  const statusesOf = (name) => (name === 'audit' ? [0, 1] : [0]);
  return {
    ...Object.fromEntries(
      Object.entries(COMMANDS).map(([name, line]) => [name, tieout(line.split(' '), { cwd, statuses: statusesOf(name) })]),
    ),
    ...(await timeViewer(cwd, 'run')),
    ...Object.fromEntries(Object.entries(LIBRARY_CALLS).map(([name, call]) => [name, measure(script(call), { cwd })])),
  };
}

export async function benchCommands({ scale, seed }) {
  const usual = await timeAll(scale, seed + 1);
  const tenfold = await timeAll(10 * scale, seed + 2);
  const rows = Object.entries(usual).map(([name, small]) => {
    const { seconds, peakMiB } = tenfold[name];
    return [
      name,
      small.seconds.toFixed(2),
      seconds.toFixed(2),
      (seconds / small.seconds).toFixed(1),
      peakMiB ? whole(peakMiB) : '',
    ];
  });
  const fixed = ['init', 'demo'].map((name) => [name, tieout([name], { cwd: SCRATCH }).seconds.toFixed(2), '', '', '']);
  const size = Object.entries(USUAL).map(([what, count]) => `${whole(Math.ceil(count * scale))} ${what}`);
  const head = ['Command', 'Seconds', 'At ten times', 'Ratio', 'Peak MiB at ten times'];
  printTable(`Commands, with ${size.join(', ')}`, head, [...rows, ...fixed]);
}

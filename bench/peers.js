// promptfoo beside Tieout, on the same recorded traces. It is installed outside the project, and never given a network.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { GRADING_HEAD, gradingRow, timeGrading } from './grading.js';
import { measure, printTable, SCRATCH } from './measure.js';
import { writeWorkload } from './traces.js';

const HOME = process.env.BENCH_PEERS_DIR ?? join(homedir(), '.cache', 'tieout-peers');
const NODE = join(HOME, 'node22', 'bin');
const PACKAGE = join(HOME, 'node_modules', 'promptfoo');
const PATH = `${NODE}${delimiter}${process.env.PATH}`;
// Without root, a network namespace needs a user namespace around it.
const OFFLINE = ['unshare', '-n', ...(process.getuid?.() === 0 ? [] : ['-r'])];

function install() {
  mkdirSync(HOME, { recursive: true });
  const options = { cwd: HOME, env: { ...process.env, PATH }, stdio: ['ignore', 2, 2] };
  if (!existsSync(join(NODE, 'node'))) {
    execFileSync(
      'micromamba',
      ['create', '-y', '-p', join(HOME, 'node22'), '--override-channels', '-c', 'conda-forge', 'nodejs=22'],
      options,
    );
  }
  // No install script runs, so nothing of the peer's runs with a network.
  if (!existsSync(PACKAGE))
    execFileSync('npm', ['install', '--prefix', HOME, '--ignore-scripts', '--no-audit', '--no-fund', 'promptfoo@0.126'], options);
  return JSON.parse(readFileSync(join(PACKAGE, 'package.json'), 'utf8'));
}

/** Eight checks of text, which are as near as it comes to a contract. */
function assertionsOf({ sources, window, grain, decomposition, values, mentions, forbidden_claims }) {
  return [
    { type: 'icontains', value: sources.required[0] },
    { type: 'not-icontains', value: 'raw.' },
    { type: 'icontains', value: window.column },
    { type: 'icontains', value: 'is_test' },
    { type: 'icontains-all', value: [...grain, ...mentions] },
    { type: 'icontains', value: decomposition[1].sql.slice(0, 'count(distinct'.length) },
    { type: 'contains', value: values[0].value.toLocaleString('en-US', { minimumFractionDigits: 2 }) },
    { type: 'not-icontains', value: forbidden_claims[0] },
  ];
}

/** Passes, failures and errors, from its own store: after a long run it exits before it has printed them. */
function storedOutcomes(database) {
  const sql = 'select sum(failure_reason = 0), sum(failure_reason = 1), sum(failure_reason = 2) from eval_results';
  const script = `JSON.stringify(Object.values(new (require('node:sqlite').DatabaseSync)(process.argv[1]).prepare('${sql}').get()))`;
  return JSON.parse(execFileSync(join(NODE, 'node'), ['--no-warnings', '--print', script, database], { encoding: 'utf8' }));
}

function timePromptfoo({ dir, suite, traces }) {
  const { version, bin } = install();
  const questions = new Map(suite.questions.map((question) => [question.id, question]));
  const tests = readFileSync(join(dir, 'traces.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => {
      const { question, contract } = questions.get(JSON.parse(line).question);
      return JSON.stringify({ vars: { question }, providerOutput: line, assert: assertionsOf(contract) });
    });
  writeFileSync(join(dir, 'tests.jsonl'), tests.join('\n'));
  writeFileSync(
    join(dir, 'promptfooconfig.json'),
    JSON.stringify({ prompts: ['{{question}}'], providers: ['echo'], tests: 'file://tests.jsonl' }),
  );
  const env = {
    PATH,
    PROMPTFOO_CONFIG_DIR: join(dir, 'state'),
    PROMPTFOO_DISABLE_TELEMETRY: '1',
    PROMPTFOO_DISABLE_UPDATE: '1',
    NO_COLOR: '1',
  };
  const command = [join(NODE, 'node'), join(PACKAGE, bin.promptfoo), 'eval', '--no-cache', '--no-table', '--no-progress-bar'];
  // It exits 100 when an assertion fails.
  const measured = measure([...OFFLINE, ...command], { cwd: dir, env, statuses: [0, 100] });
  const outcomes = storedOutcomes(join(env.PROMPTFOO_CONFIG_DIR, 'promptfoo.db'));
  if (outcomes[0] + outcomes[1] !== traces)
    throw new Error(`promptfoo did not grade every trace:\n${measured.stdout.slice(-2000)}`);
  return {
    ...measured,
    row: gradingRow(`promptfoo ${version}, eight text assertions`, traces, join(dir, 'traces.jsonl'), measured, outcomes),
  };
}

export function benchPeers({ scale, seed }) {
  const workload = writeWorkload(join(SCRATCH, 'peers'), { traces: Math.ceil(30_000 * scale), seed });
  const timeOwn = () =>
    timeGrading('Tieout, every grader', join(workload.dir, 'traces.jsonl'), ['--suite', join(workload.dir, 'tieout.yaml')]);
  // A short run feels a busy moment more than the peer's long one, so it is the median of five around that.
  const before = [timeOwn(), timeOwn()];
  const peer = timePromptfoo(workload);
  const runs = [...before, timeOwn(), timeOwn(), timeOwn()].sort((a, b) => a.seconds - b.seconds);
  const own = runs[2];
  printTable('Side by side, on the same traces', GRADING_HEAD, [own.row, peer.row]);
  console.log(
    `\nTieout: ${(peer.seconds / own.seconds).toFixed(1)} times the rate, in ${((100 * own.peakMiB) / peer.peakMiB).toFixed(0)}% of the memory. Its five runs took ${runs[0].seconds.toFixed(1)} to ${runs[4].seconds.toFixed(1)} s.`,
  );
}

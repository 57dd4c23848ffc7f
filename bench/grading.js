import { rmSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { printTable, SCRATCH, tieout, whole } from './measure.js';
import { writeWorkload } from './traces.js';
import { timeViewer } from './viewer.js';

export const GRADING_HEAD = [
  'Workload',
  'Traces',
  'MB',
  'Seconds',
  'Traces/s',
  'CPU ms each',
  'Peak MiB',
  'Pass / fail / unknown',
];

export function gradingRow(name, traces, file, { seconds, cpuSeconds, peakMiB }, outcomes) {
  const megabytes = statSync(file).size / 1e6;
  return [
    name,
    whole(traces),
    whole(megabytes),
    seconds.toFixed(1),
    whole(traces / seconds),
    ((1000 * cpuSeconds) / traces).toFixed(2),
    whole(peakMiB),
    outcomes.map(whole).join(' / '),
  ];
}

/** The whole command: start-up, the suite, grading, the summary and the report. The outcomes show that it did the work. */
export function timeGrading(name, file, suiteArgs) {
  const out = join(SCRATCH, 'graded');
  rmSync(out, { recursive: true, force: true });
  const measured = tieout(['grade', file, ...suiteArgs, '--out', out, '--json'], { cwd: SCRATCH, statuses: [0, 3] });
  const agents = Object.values(JSON.parse(measured.stdout).agents);
  const outcomes = ['pass', 'fail', 'unknown'].map((outcome) => agents.reduce((sum, agent) => sum + agent.outcomes[outcome], 0));
  return {
    ...measured,
    row: gradingRow(
      name,
      outcomes.reduce((a, b) => a + b),
      file,
      measured,
      outcomes,
    ),
  };
}

export async function benchGrading({ scale, seed, transcripts, dialect }) {
  const generated = (name, traces, shape) => {
    const { dir } = writeWorkload(join(SCRATCH, 'workload'), { traces: Math.ceil(traces * scale), seed, ...shape });
    return timeGrading(name, join(dir, 'traces.jsonl'), ['--suite', join(dir, 'tieout.yaml')]).row;
  };
  const rows = [
    generated('Four steps', 30_000),
    generated('Four steps, no two queries or answers alike', 30_000, { novel: true }),
    generated('Four steps', 100_000),
  ];
  const viewer = Object.entries(await timeViewer(SCRATCH, 'graded')).map(([name, { seconds }]) => [name, seconds.toFixed(2)]);
  rows.push(generated('Forty steps', 2000, { steps: 40 }));
  if (transcripts) rows.push(timeGrading('Recorded, no suite', resolve(transcripts), dialect ? ['--dialect', dialect] : []).row);
  printTable('Grading: every grader, full contracts, no two final queries alike', GRADING_HEAD, rows);
  printTable(`The viewer, on ${rows[2][1]} trials`, ['Page', 'Seconds'], viewer);
}

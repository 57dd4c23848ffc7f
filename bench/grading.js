import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { printTable, SCRATCH, tieout, whole } from './measure.js';
import { writeWorkload } from './traces.js';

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
  const measured = tieout(['grade', file, ...suiteArgs, '--out', out, '--json'], { cwd: SCRATCH });
  rmSync(out, { recursive: true });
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

export function benchGrading({ scale, transcripts, dialect }) {
  const workloads = [
    { name: 'Four steps', traces: 30_000 },
    { name: 'Four steps', traces: 100_000 },
    { name: 'Forty steps', traces: 2000, steps: 40 },
  ];
  const rows = workloads.map(({ name, traces, steps }) => {
    const { dir } = writeWorkload(join(SCRATCH, 'workload'), { traces: Math.ceil(traces * scale), steps });
    return timeGrading(name, join(dir, 'traces.jsonl'), ['--suite', join(dir, 'tieout.yaml')]).row;
  });
  if (transcripts) rows.push(timeGrading('Recorded, no suite', transcripts, dialect ? ['--dialect', dialect] : []).row);
  printTable('Grading: every grader, full contracts, no two final queries alike', GRADING_HEAD, rows);
}

import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { printTable, SCRATCH, tieout, whole } from './measure.js';
import { writeWorkload } from './traces.js';

/** Adds an instant agent, which answers with the workload's traces, to its suite. Gives the new suite's path. */
export function writeLiveSuite({ dir, suite }) {
  const texts = new Map(suite.questions.map(({ id, question }) => [id, question]));
  const replies = {};
  for (const line of readFileSync(join(dir, 'traces.jsonl'), 'utf8').trim().split('\n')) {
    const { question, steps, answer, usage } = JSON.parse(line);
    replies[texts.get(question)] ??= [];
    replies[texts.get(question)].push({ steps, answer, usage });
  }
  writeFileSync(join(dir, 'replies.json'), JSON.stringify(replies));
  const path = fileURLToPath(new URL('instant-agent.js', import.meta.url));
  const agents = { instant: { type: 'module', path, options: { replies: join(dir, 'replies.json') } } };
  writeFileSync(join(dir, 'live.json'), JSON.stringify({ ...suite, agents }));
  return join(dir, 'live.json');
}

export function benchLiveRun({ scale, seed }) {
  const questions = 100;
  const repeats = Math.max(2, Math.ceil(200 * scale));
  const suite = writeLiveSuite(writeWorkload(join(SCRATCH, 'live'), { traces: questions * repeats, questions, seed }));
  const rows = [Math.ceil(repeats / 10), repeats].map((count) => {
    const out = join(SCRATCH, 'asked');
    const { seconds, cpuSeconds, peakMiB } = tieout(['run', '--suite', suite, '--repeats', `${count}`, '--out', out]);
    rmSync(out, { recursive: true });
    const trials = questions * count;
    return [
      whole(trials),
      seconds.toFixed(1),
      ((1000 * seconds) / trials).toFixed(2),
      ((1000 * cpuSeconds) / trials).toFixed(2),
      whole(peakMiB),
    ];
  });
  const title = 'A live run against an instant agent, with start-up, grading and the report';
  printTable(title, ['Trials', 'Seconds', 'ms a trial', 'CPU ms a trial', 'Peak MiB'], rows);
}

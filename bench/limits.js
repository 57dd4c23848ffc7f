import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, measure, printTable, SCRATCH, whole } from './measure.js';
import { capped, OVERSIZED, QUESTIONS, swollenWorkbook } from './oversized.js';

function refusal(args, statuses) {
  rmSync(join(SCRATCH, 'refused'), { recursive: true, force: true });
  const { seconds, peakMiB } = measure(capped([process.execPath, CLI, ...args]), { cwd: SCRATCH, statuses });
  return [seconds.toFixed(2), whole(peakMiB)];
}

export function benchLimits() {
  const agents = { a: { type: 'command', command: ['cat', 'oversized.json'] } };
  writeFileSync(join(SCRATCH, 'limits.json'), JSON.stringify({ agents, questions: QUESTIONS }));
  const flags = ['--suite', 'limits.json', '--out', 'refused'];
  const rows = OVERSIZED.map(({ name, fields, graded }) => {
    writeFileSync(join(SCRATCH, 'oversized.json'), `{"question":"q",${fields()}}\n`);
    return [
      name,
      ...refusal(['grade', 'oversized.json', ...flags], [graded ? 0 : 2]),
      ...refusal(['run', ...flags], [graded ? 0 : 3]),
    ];
  });
  writeFileSync(join(SCRATCH, 'swollen.xlsx'), swollenWorkbook());
  rows.push(['A workbook of 1,025 MB unpacked', ...refusal(['reconcile', 'swollen.xlsx', 'swollen.xlsx'], [2]), '', '']);
  const head = ['Input', 'Seconds, in a file', 'Peak MiB', 'Seconds, as a reply', 'Peak MiB'];
  printTable('Refusing input past a limit, with memory capped at 1 GB', head, rows);
}

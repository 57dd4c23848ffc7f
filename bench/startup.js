import { spawnSync } from 'node:child_process';
import { CLI, median, printTable } from './measure.js';

export function benchStartup({ scale }) {
  const commands = { 'node -e ""': ['-e', ''], 'tieout --version': [CLI, '--version'], 'tieout --help': [CLI, '--help'] };
  // In turns, so that a busy moment slows them all alike.
  const rounds = Array.from({ length: Math.max(5, Math.ceil(41 * scale)) }, () =>
    Object.values(commands).map((args) => {
      const start = performance.now();
      if (spawnSync(process.execPath, args).status !== 0) throw new Error(`node ${args.join(' ')} failed.`);
      return performance.now() - start;
    }),
  );
  const times = Object.keys(commands).map((_, at) => median(rounds.map((round) => round[at])));
  const rows = Object.keys(commands).map((name, at) => [name, times[at].toFixed(0), (times[at] - times[0]).toFixed(0)]);
  printTable('Start-up', ['Command', 'Median ms', 'Over bare Node'], rows);
}

import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
export const SCRATCH = mkdtempSync(join(tmpdir(), 'tieout-bench-'));
process.on('exit', () => rmSync(SCRATCH, { recursive: true, force: true }));

/** Runs a Node program to its end, and throws unless it exits with one of `statuses`: a failure is never a fast result. */
export function measure([program, ...args], { cwd, env, statuses = [0] } = {}) {
  const usageFile = join(SCRATCH, 'usage.jsonl');
  rmSync(usageFile, { force: true });
  const preload = { BENCH_USAGE: usageFile, NODE_OPTIONS: `--import=${new URL('usage.js', import.meta.url)}` };
  const start = performance.now();
  const done = spawnSync(program, args, {
    cwd,
    env: { ...process.env, ...preload, ...env },
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  const seconds = (performance.now() - start) / 1000;
  if (!statuses.includes(done.status)) {
    throw new Error(
      `${[program, ...args].join(' ')} ended with ${done.error ?? done.signal ?? done.status}:\n${done.stderr?.slice(-2000)}`,
    );
  }
  const usages = readFileSync(usageFile, 'utf8').trim().split('\n').map(JSON.parse);
  return {
    seconds,
    cpuSeconds: usages.reduce((sum, { userCPUTime, systemCPUTime }) => sum + userCPUTime + systemCPUTime, 0) / 1e6,
    peakMiB: Math.max(...usages.map(({ maxRSS }) => maxRSS)) / 1024,
    stdout: done.stdout,
  };
}

export function tieout(args, options) {
  return measure([process.execPath, CLI, ...args], options);
}

export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

export const whole = (number) => Math.round(number).toLocaleString('en-US');

/** As Markdown, so that it can go into the docs as it is. */
export function printTable(title, head, rows) {
  const widths = head.map((_, at) => Math.max(...[head, ...rows].map((row) => String(row[at]).length)));
  const line = (row) => `| ${row.map((cell, at) => String(cell)[at === 0 ? 'padEnd' : 'padStart'](widths[at])).join(' | ')} |`;
  const rule = widths.map((width, at) => (at === 0 ? '-'.repeat(width) : `${'-'.repeat(width - 1)}:`));
  console.log(['', `### ${title}`, '', ...[head, rule, ...rows].map(line)].join('\n'));
}

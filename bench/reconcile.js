import { execFileSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { measure, median, printTable, SCRATCH, tieout, whole } from './measure.js';
import { EVENT_COLUMNS, event, noise, ORDER_COLUMNS, order, writeTable } from './tables.js';

const HEAD = ['Comparison', 'Rows', 'Wrong rows', 'Seconds', 'CPU seconds', 'Peak MiB'];
const KEY = ['--key', 'order_id'];
const OTHER_NAMES = ['id', 'shop', 'area', 'ordered_on', 'units', 'total'];
const [EXPECTED, ACTUAL] = ['expected.csv', 'actual.csv'].map((name) => join(SCRATCH, name));
const PEER = join(process.env.BENCH_PEERS_DIR ?? join(homedir(), '.cache', 'tieout-peers'), 'datacompy');

const withAmount = (spell) => (row) => order(row).with(5, spell(Number(order(row)[5]), row));
const fewWrong = withAmount((amount, row) => (amount + (row % 1000 === 0 ? 0.01 : 0)).toFixed(2));
const allWrong = withAmount((amount, row) => (amount + 1 + (row % 7)).toFixed(2));

function respelled(row) {
  const [id, store, region, day, quantity, amount] = order(row);
  return [id, store, region, day.replaceAll('-', '/'), `${quantity}.0`, `"$${amount.replace(/\d(?=\d{3}\.)/, '$&,')}"`];
}

/** Throws unless the program finds exactly the planted differences. */
function checked(name, rows, planted, runs) {
  const result = JSON.parse(runs[0].stdout);
  const found = result.mismatched + (result.missing ?? 0);
  if (found !== planted || (result.status && result.expected_rows !== rows))
    throw new Error(`${name}: ${found} wrong rows, not ${planted}.`);
  const [seconds, cpuSeconds, peakMiB] = ['seconds', 'cpuSeconds', 'peakMiB'].map((key) => median(runs.map((run) => run[key])));
  return {
    seconds,
    cpuSeconds,
    peakMiB,
    row: [name, whole(rows), whole(found), seconds.toFixed(2), cpuSeconds.toFixed(2), whole(peakMiB)],
  };
}

function runOwn(flags) {
  return tieout(['reconcile', EXPECTED, ACTUAL, '--json', ...flags], { statuses: [0, 1] });
}

function runPeer() {
  if (!existsSync(PEER)) {
    const packages = ['datacompy=0.19', 'polars'];
    execFileSync('micromamba', ['create', '-y', '-p', PEER, '--override-channels', '-c', 'conda-forge', ...packages], {
      stdio: ['ignore', 2, 2],
    });
  }
  return measure([
    join(PEER, 'bin', 'python'),
    fileURLToPath(new URL('datacompy_peer.py', import.meta.url)),
    EXPECTED,
    ACTUAL,
    'order_id',
  ]);
}

function sideBySide(rows, count) {
  // In turns, so that a busy moment slows both alike. The peer's first run fills Python's caches.
  runPeer();
  const rounds = Array.from({ length: count }, () => [runOwn(KEY), runPeer()]);
  const names = ['Tieout', JSON.parse(rounds[0][1].stdout).name];
  const [own, peer] = names.map((name, at) =>
    checked(
      name,
      rows,
      Math.ceil(rows / 1000),
      rounds.map((round) => round[at]),
    ),
  );
  printTable(`Reconciliation side by side, medians of ${count}`, HEAD, [own.row, peer.row]);
  const times = (key) => (peer[key] / own[key]).toFixed(1);
  console.log(
    `\nTieout: ${times('seconds')} times the speed (${times('cpuSeconds')} by CPU time), in ${whole((100 * own.peakMiB) / peer.peakMiB)}% of the memory.`,
  );
}

export function benchReconcile({ scale = 1, peers = false } = {}) {
  const rows = Math.ceil(1_000_000 * scale);
  const table = [];
  const time = (name, count, planted, flags) => table.push(checked(name, count, planted, [runOwn(flags)]).row);
  const few = (count) => Math.ceil(count / 1000);

  writeTable(EXPECTED, ORDER_COLUMNS, rows, 1, order);
  writeTable(ACTUAL, ORDER_COLUMNS, rows, 2, fewWrong);
  if (peers) sideBySide(rows, 5);
  time('Six columns, by key', rows, few(rows), KEY);
  time('With no key', rows, few(rows), []);
  writeTable(ACTUAL, ORDER_COLUMNS, rows, 2, (row) => fewWrong(row).map((cell) => `"${cell}"`));
  time('Every cell quoted', rows, few(rows), KEY);
  writeTable(ACTUAL, OTHER_NAMES, rows, 2, fewWrong);
  time('Every column named another way', rows, few(rows), KEY);
  writeTable(ACTUAL, ORDER_COLUMNS, rows, 2, respelled);
  time('Three columns spelled another way', rows, 0, KEY);
  writeTable(ACTUAL, ORDER_COLUMNS, rows, 2, allWrong);
  time('Every row wrong', rows, rows, KEY);

  writeTable(EXPECTED, EVENT_COLUMNS, rows, 1, event);
  writeTable(ACTUAL, EVENT_COLUMNS, rows, 2, event);
  time('Text, timestamps and floats that never recur', rows, 0, ['--key', 'event_id']);

  const wideRows = Math.ceil(rows / 10);
  const wide = (row) => [
    row,
    ...Array.from({ length: 99 }, (_, column) => noise(row, column) % (column % 3 === 0 ? 2 : 100_000)),
  ];
  const names = (prefix) => Array.from({ length: 100 }, (_, column) => prefix + column);
  writeTable(EXPECTED, names('a'), wideRows, 1, wide);
  writeTable(ACTUAL, names('b'), wideRows, 2, (row) => wide(row).reverse());
  time('A hundred columns with other names', wideRows, 0, ['--key', 'a0']);

  writeTable(EXPECTED, ORDER_COLUMNS, 10 * rows, 1, order);
  writeTable(ACTUAL, ORDER_COLUMNS, 10 * rows, 2, fewWrong);
  if (peers) sideBySide(10 * rows, 3);
  time('Ten times the rows', 10 * rows, few(10 * rows), KEY);
  for (const file of [EXPECTED, ACTUAL]) rmSync(file);
  printTable('Reconciling two shuffled CSV files', HEAD, table);
}

import { InvalidArgumentError, Option } from 'commander';
import type { Shard } from '../store/manifest.js';

export function outOption(): Option {
  return new Option('--out <folder>', "the run's folder (default: .tieout/runs/ID beside the suite)");
}

export function shardOption(): Option {
  return new Option('--shard <i/n>', 'only part i of n; merge the parts with `tieout grade`').argParser(readShard);
}

export function queueOption(description: string): Option {
  return new Option('--queue <url>', description).env('TIEOUT_QUEUE');
}

export function queueNameOption(): Option {
  return new Option('--queue-name <name>', 'keeps projects that share a Redis apart (default: tieout)');
}

export function positiveNumber(text: string): number {
  if (!/^0*[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1 to 999999999.');
  return Number(text);
}

function readShard(text: string): Shard {
  const [index = 0, count = 0] = /^\d{1,6}\/\d{1,6}$/.test(text) ? text.split('/').map(Number) : [];
  if (index < 1 || index > count) throw new InvalidArgumentError('Write it as I/N, with I from 1 to N, as in 2/4.');
  return { index, count };
}

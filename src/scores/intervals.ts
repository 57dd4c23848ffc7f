import jstat from 'jstat';
import type { Interval } from './summary.js';

/** The observations of one cluster: how many, and their sum. */
export interface Cluster {
  count: number;
  sum: number;
}

const NORMAL_QUANTILE = 1.959964;

interface Estimate {
  readonly mean: number;
  readonly count: number;
  /** Of the mean, with each cluster as one draw. */
  readonly variance: number;
}

function estimate(clusters: readonly Cluster[]): Estimate {
  const count = clusters.reduce((total, cluster) => total + cluster.count, 0);
  const mean = clusters.reduce((total, cluster) => total + cluster.sum, 0) / count;
  const squares = clusters.reduce((total, cluster) => total + (cluster.sum - mean * cluster.count) ** 2, 0);
  return { mean, count, variance: ((squares / count ** 2) * clusters.length) / Math.max(1, clusters.length - 1) };
}

/**
 * A 95% interval for a mean of scores from 0 to 1: Wilson's, at the number of independent trials that the clusters are worth.
 * That number is at least what they would be worth if each cluster's trials always agreed, and at most the number of trials.
 */
export function rateInterval(all: Iterable<Cluster>): Interval | null {
  const clusters = [...all].filter(({ count }) => count > 0);
  if (clusters.length === 0) return null;
  const { mean, count, variance } = estimate(clusters);
  const least = count ** 2 / clusters.reduce((total, cluster) => total + cluster.count ** 2, 0);
  // A variance that rests on few clusters is itself uncertain.
  const trust = clusters.length > 1 ? (NORMAL_QUANTILE / jstat.studentt.inv(0.975, clusters.length - 1)) ** 2 : 0;
  const observed = variance > 1e-15 ? (trust * mean * (1 - mean)) / variance : 0;
  const size = Math.min(count, Math.max(least, observed));
  const pull = NORMAL_QUANTILE ** 2 / size;
  const margin = Math.sqrt(pull * mean * (1 - mean) + pull ** 2 / 4);
  return [
    rounded(Math.max(0, (mean + pull / 2 - margin) / (1 + pull))),
    rounded(Math.min(1, (mean + pull / 2 + margin) / (1 + pull))),
  ];
}

/**
 * A 95% interval for a mean of paired differences from -1 to 1. As in Agresti and Min's interval, half a cluster is added
 * at each extreme, so that a few questions that all move one way prove nothing.
 */
export function differenceInterval(clusters: readonly Cluster[]): Interval | null {
  if (clusters.length === 0) return null;
  if (clusters.length === 1) return [-1, 1];
  const plain = estimate(clusters);
  const size = plain.count / clusters.length;
  const mean = (plain.mean * plain.count) / (plain.count + size);
  const squares = clusters.reduce(
    (total, cluster) => total + (cluster.sum - mean * cluster.count) ** 2,
    size ** 2 * (1 + mean ** 2),
  );
  const variance = ((squares / (plain.count + size) ** 2) * (clusters.length + 1)) / clusters.length;
  const margin = jstat.studentt.inv(0.975, clusters.length - 1) * Math.sqrt(variance);
  return [rounded(Math.max(-1, mean - margin)), rounded(Math.min(1, mean + margin))];
}

/** Adds observations to the cluster called `name`. */
export function addToCluster(clusters: Map<string, Cluster>, name: string, count: number, sum: number): void {
  const cluster = clusters.get(name);
  if (!cluster) clusters.set(name, { count, sum });
  else [cluster.count, cluster.sum] = [cluster.count + count, cluster.sum + sum];
}

/** Six places hide the float residue that the order of the trials would otherwise show. */
export function rounded(value: number): number {
  return Math.round(value * 1e6) / 1e6 + 0;
}

export function ratio(part: number, whole: number): number | null {
  return whole === 0 ? null : part / whole;
}

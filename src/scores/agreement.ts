import jstat from 'jstat';
import { compareText } from '../core/words.js';
import { addToCluster, type Cluster, rateInterval, ratio, rounded } from './intervals.js';
import type { Interval } from './summary.js';

/** Two labels of one item. Items that share a `cluster`, such as a question's repeats, are not independent. */
export interface Pair {
  readonly truth: string;
  readonly rated: string;
  readonly cluster?: string;
}

export interface Agreement {
  readonly n: number;
  /** The share of items with the same label. */
  readonly agreement: number | null;
  /** Cohen's kappa. It is null when both sides only ever gave one and the same label. */
  readonly kappa: number | null;
  /** 95%. */
  readonly interval: Interval | null;
  /** Counts by the true label, then by the rater's. */
  readonly confusion: Readonly<Record<string, Readonly<Record<string, number>>>>;
  /** Of the items that are truly `no` or `partial`, the share that the rater called `yes`. */
  readonly false_pass_rate: number | null;
  readonly false_pass_interval: Interval | null;
  /** Of the items that are truly `yes`, the share that the rater called `no` or `partial`. */
  readonly false_alarm_rate: number | null;
}

const fails = (label: string): boolean => label === 'no' || label === 'partial';

export function measureAgreement(pairs: readonly Pair[]): Agreement {
  const labels = [...new Set(pairs.flatMap(({ truth, rated }) => [truth, rated]))].sort(compareText);
  const confusion = Object.fromEntries(labels.map((truth) => [truth, Object.fromEntries(labels.map((rated) => [rated, 0]))]));
  for (const { truth, rated } of pairs) {
    const row = confusion[truth] ?? {};
    row[rated] = (row[rated] ?? 0) + 1;
  }
  const items = pairs.map((pair, at): Weighted => ({ ...pair, cluster: pair.cluster ?? `item ${at}`, share: 1, size: 1 }));
  const bad = items.filter(({ truth }) => fails(truth));
  const good = items.filter(({ truth }) => truth === 'yes');
  const missed = new Map<string, Cluster>();
  for (const { cluster, rated } of bad) addToCluster(missed, cluster, 1, Number(rated === 'yes'));
  const kappa = labels.length > 1 ? rounded(estimate(items).kappa) : null;
  return {
    n: pairs.length,
    agreement: ratio(pairs.filter(({ truth, rated }) => truth === rated).length, pairs.length),
    kappa,
    interval: kappa === null ? null : kappaInterval(kappa, items, labels),
    confusion,
    false_pass_rate: ratio(bad.filter(({ rated }) => rated === 'yes').length, bad.length),
    false_pass_interval: rateInterval(missed.values()),
    false_alarm_rate: ratio(good.filter(({ rated }) => fails(rated)).length, good.length),
  };
}

/** `share` of a cluster's worth of `size` items that are all alike. A real item is all of one. */
type Weighted = Required<Pair> & { readonly share: number; readonly size: number };

/** Kappa with the large-sample variance of Fleiss, Cohen and Everitt, summed by cluster. */
function estimate(items: readonly Weighted[]): { kappa: number; variance: number } {
  const total = items.reduce((sum, { share, size }) => sum + share * size, 0);
  const truths = new Map<string, number>();
  const ratings = new Map<string, number>();
  let observed = 0;
  for (const { truth, rated, share, size } of items) {
    const weight = (share * size) / total;
    truths.set(truth, (truths.get(truth) ?? 0) + weight);
    ratings.set(rated, (ratings.get(rated) ?? 0) + weight);
    if (truth === rated) observed += weight;
  }
  const chance = [...truths].reduce((sum, [label, share]) => sum + share * (ratings.get(label) ?? 0), 0);
  const kappa = (observed - chance) / (1 - chance);
  const clusters = new Map<string, Cluster>();
  for (const { truth, rated, cluster, share, size } of items) {
    const margins = (ratings.get(truth) ?? 0) + (truths.get(rated) ?? 0);
    const influence = (Number(truth === rated) - kappa - (margins - chance) * (1 - kappa)) / (1 - chance);
    addToCluster(clusters, cluster, 1, Math.sqrt(share) * size * influence);
  }
  return { kappa, variance: [...clusters.values()].reduce((sum, cluster) => sum + cluster.sum ** 2, 0) / total ** 2 };
}

/** Two made-up clusters are spread over the cells, so that a short run of perfect agreement does not look certain. */
function kappaInterval(kappa: number, items: readonly Weighted[], labels: readonly string[]): Interval {
  const clusters = new Set(items.map(({ cluster }) => cluster)).size;
  const size = items.length / clusters;
  const share = 2 / labels.length ** 2;
  const padding = labels.flatMap((truth) =>
    labels.map((rated) => ({ truth, rated, share, size, cluster: `\0${truth}\0${rated}` })),
  );
  const padded = estimate([...items, ...padding]);
  const margin = jstat.studentt.inv(0.975, Math.max(1, clusters - 1)) * Math.sqrt(padded.variance);
  return [
    rounded(Math.max(-1, Math.min(kappa, padded.kappa - margin))),
    rounded(Math.min(1, Math.max(kappa, padded.kappa + margin))),
  ];
}

/** Aggregate functions by lower-cased name, each with the name that Tieout gives it. */
const NAMES = new Map<string, string>([
  ...`sum count avg min max median mode product any_value arg_max arg_min array_agg string_agg bool_and bool_or
    approx_count_distinct stddev_samp stddev_pop var_samp var_pop corr covar_pop covar_samp skewness kurtosis
    percentile percentile_cont percentile_disc percentile_approx approx_percentile approx_quantile approx_quantiles
    quantile quantile_cont quantile_disc quantileexact quantiles approx_top_count approx_top_k topk histogram entropy geomean
    regr_slope regr_intercept regr_r2 regr_count regr_avgx regr_avgy bit_and bit_or bit_xor first last anylast
    object_agg json_agg jsonb_agg json_object_agg json_arrayagg json_objectagg json_group_array map_agg collect_set
    groupuniqarray array_unique_agg array_concat_agg st_union_agg st_collect hll_union_agg bitmap_union_count`
    .split(/\s+/)
    .map((name): [string, string] => [name, name]),
  ...Object.entries({
    count_big: 'count',
    mean: 'avg',
    total: 'sum',
    fsum: 'sum',
    sumkahan: 'sum',
    arbitrary: 'any_value',
    argmax: 'arg_max',
    max_by: 'arg_max',
    argmin: 'arg_min',
    min_by: 'arg_min',
    arrayagg: 'array_agg',
    list: 'array_agg',
    collect_list: 'array_agg',
    grouparray: 'array_agg',
    listagg: 'string_agg',
    group_concat: 'string_agg',
    every: 'bool_and',
    logical_and: 'bool_and',
    booland_agg: 'bool_and',
    logical_or: 'bool_or',
    boolor_agg: 'bool_or',
    approx_distinct: 'approx_count_distinct',
    uniq: 'approx_count_distinct',
    uniqcombined: 'approx_count_distinct',
    uniqhll12: 'approx_count_distinct',
    ndv: 'approx_count_distinct',
    hll: 'approx_count_distinct',
    std: 'stddev_pop',
    stddev: 'stddev_samp',
    stdev: 'stddev_samp',
    stddevsamp: 'stddev_samp',
    stddevpop: 'stddev_pop',
    stdevp: 'stddev_pop',
    variance: 'var_samp',
    var: 'var_samp',
    varsamp: 'var_samp',
    varpop: 'var_pop',
  }),
]);

const DISTINCT_COUNTS = new Set(['uniqexact', 'countdistinct', 'count_distinct', 'multi_distinct_count']);

export interface AggregateName {
  readonly name: string;
  readonly distinct: boolean;
  /** Its last argument is a condition, as in `count_if` and `sumIf`. */
  readonly conditional: boolean;
}

const MEANINGS = new Map<string, AggregateName>();
for (const written of [...NAMES.keys(), ...DISTINCT_COUNTS]) {
  const name = NAMES.get(written) ?? 'count';
  const distinct = DISTINCT_COUNTS.has(written);
  for (const suffix of ['', 'if', '_if']) MEANINGS.set(written + suffix, { name, distinct, conditional: suffix !== '' });
}

/** What a lower-cased function name means, if it is an aggregate's. */
export function aggregateNamed(written: string): AggregateName | undefined {
  return MEANINGS.get(written);
}

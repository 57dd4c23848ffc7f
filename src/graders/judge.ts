import type { FailureClass, GraderMetadata } from './grader.js';

/** What a reviewer or the model judge is asked about a trial. */
export const DIMENSIONS = ['interpretation', 'sql', 'insight', 'output'] as const;
export type Dimension = (typeof DIMENSIONS)[number];

/** The dimension against which a grader of each class is calibrated. */
export const DIMENSION_OF: Readonly<Record<FailureClass, Dimension | undefined>> = {
  interpretation: 'interpretation',
  'source-selection': 'sql',
  execution: 'sql',
  method: 'sql',
  insight: 'insight',
  grounding: 'output',
  repeatability: undefined,
};

const JUDGE = {
  // Raise it when the judge's prompt changes.
  version: 1,
  tier: 'diagnostic',
  mend: 'review',
  usesModel: true,
  checksContract: (): boolean => false,
  rules:
    'Runs only when the suite has a `judge`. The model sees the question and the trace, not the contract. A verdict that cites no ' +
    'recorded step, and a failed call, are `no-evidence`. It stays diagnostic, and cannot gate, until it has been calibrated.',
} as const;

/** The model judge's graders. Their verdicts come from run/judge.ts, since grading itself reaches no network. */
export const JUDGE_GRADERS: Readonly<Record<Dimension, GraderMetadata>> = {
  interpretation: {
    ...JUDGE,
    name: 'judge-interpretation',
    failureClass: 'interpretation',
    layer: 'intent',
    description: {
      en: 'The agent took the question as it was meant (metric, period, scope and grain), or rightly asked back.',
      zh: '智能体正确理解了问题的指标、期间、范围和粒度，或在必要时作了澄清。',
    },
  },
  sql: {
    ...JUDGE,
    name: 'judge-sql',
    failureClass: 'execution',
    layer: 'data',
    description: {
      en: 'The queries behind the answer read suitable tables and compute what was asked, with right joins, filters and aggregates.',
      zh: '答案所依据的查询选用了合适的表，关联、筛选和聚合均正确。',
    },
  },
  insight: {
    ...JUDGE,
    name: 'judge-insight',
    failureClass: 'insight',
    description: {
      en: 'The conclusions, causes and advice follow from the results, and go no further than they do.',
      zh: '结论、原因和建议均有查询结果支持，没有过度推断。',
    },
  },
  output: {
    ...JUDGE,
    name: 'judge-output',
    failureClass: 'grounding',
    description: {
      en: 'The answer reports the results faithfully and clearly, with right figures, labels and units, and the caveats they need.',
      zh: '答案如实、清楚地转述了查询结果，数字、标签和单位正确，并附有必要的说明。',
    },
  },
};

export const JUDGE_NAMES: readonly string[] = Object.values(JUDGE_GRADERS).map(({ name }) => name);

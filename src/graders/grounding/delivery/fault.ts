import type { Span } from '../../../core/verdict.js';

export const CAUSES = {
  'wrong-figure': { en: 'misquote their own result', zh: '错报了自己的查询结果' },
  'wrong-key': { en: 'give a figure to the wrong row', zh: '把数字安到了错误的行上' },
  'wrong-column': { en: "quote one column's figure as another's", zh: '把一列的数字当成另一列' },
  'wrong-unit': { en: 'state a figure in the wrong unit', zh: '用错了单位' },
  'wrong-sign': { en: 'reverse a sign or a direction', zh: '弄反了正负或涨跌' },
  'wrong-rank': { en: 'name the wrong row as highest or lowest', zh: '说错了最高或最低的一项' },
  'wrong-period': { en: "name another period than their query's", zh: '所说的期间与查询不符' },
  'wrong-scope': { en: "name another scope than their query's", zh: '所说的范围与查询不符' },
  artifact: { en: 'attach a chart or table that differs from their result', zh: '附带的图表或表格与查询结果不符' },
  'nothing-stated': { en: 'state none of their result', zh: '没有给出任何查询结果' },
  'empty-unreported': { en: 'do not say that their result is empty', zh: '没有说明查询结果为空' },
} as const;

export type Cause = keyof typeof CAUSES;

/** One way in which what was delivered departs from the result. */
export interface Fault {
  readonly cause: Cause;
  readonly reason: string;
  readonly span?: Span;
  readonly step?: number;
  /** The size of an error in an amount of money. */
  readonly money?: string;
}

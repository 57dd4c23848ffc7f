import type { WordList } from './list.js';

/** The words by which a question shapes its answer. */
export const QUESTION_WORDS = {
  interrogatives: { en: 'which, what, how, who, where, when', zh: '哪, 什么, 怎么, 谁' },
  groupings: { en: 'by, per, each, every, across, separately, apiece, breakdown, split, which', zh: '各, 每, 按, 分, 逐, 哪' },
  'time-groupings': {
    en: 'daily, weekly, monthly, quarterly, yearly, {by|per|each|every} {day|week|month|quarter|year}, day by day',
    zh: '{每|按|逐|分|各}{天|日|周|月|季度|年}, 每个月',
  },
  exclusions: {
    en: 'exclud{e|ing}, except, without, other than, leav{e|ing} out, not counting, ignor{e|ing}',
    zh: '不含, 不包括, 不算, 剔除, 排除, 除了, 去掉, 扣除',
  },
  ascending: { en: 'ascending, low to high', zh: '升序, 从低到高, 从小到大, 从少到多, 倒数' },
  descending: { en: 'descending, high to low, rank{|ed|ing}', zh: '降序, 从高到低, 从大到小, 从多到少, 排名, 排行' },
  'cause-questions': {
    en: 'why, how come, what {caused|drove|explains|is behind|is driving}, reason{|s}',
    zh: '为什么, 为何, 为啥, 原因, 怎么回事',
  },
  /** What asks for more than figures. */
  'further-asks': {
    en: 'why, explain, trend{|s}, predict{|ion}, outlook, analy{ze|se|sis}, insight{|s}, compar{e|ison}, what should, advice, suggest{|ion|ions}',
    zh: '为什么, 为何, 为啥, 怎么回事, 趋势, 走势, 分析, 解读, 怎么办',
  },
} as const satisfies Record<string, WordList>;

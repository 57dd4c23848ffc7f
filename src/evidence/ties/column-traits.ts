import { remembering } from '../../text/remembering.js';

/** What a column's name says of its numbers. */
export interface Traits {
  /** They are ids, years or ranks. */
  readonly isKey: boolean;
  readonly isRate: boolean;
  readonly isPercent: boolean;
  readonly isBasisPoints: boolean;
  /** They are rises and falls. */
  readonly isChange: boolean;
  /** The ISO code of their currency. */
  readonly currency: string | undefined;
  /** The powers of ten that it gives as their unit: 4 for 销售额（万元）. */
  readonly units: readonly number[];
}

const KEY_NAME =
  /(?:^|[_\s])(?:id|key|code|no|zip|zipcode|sku|year|yr|quarter|qtr|month|week|day|date|hour|rank|rk|rn)$|编号|编码|序号|排名|名次|^[年月日]份?$|^日期$/i;
const MEASURE_NAME = /(?:^|[_\s])(?:per|avg|count|cnt|num|total|sum|last|this|prev|prior)[_\s]/i;
const RATE_NAME = /pct|perc|rate|ratio|share|growth|change|margin|yoy|mom|%|[率比]|增[长幅速]/i;
const CHANGE_NAME = /change|growth|delta|diff|varian|yoy|mom(?![a-z])|qoq|wow|[同环]比|增[长幅速减]|变[化动]/i;
const CURRENCY = /(?<![a-z])(?:usd|cny|rmb|eur|gbp|jpy|hkd|inr|cad|aud)(?![a-z])|(?<![美欧港日])元/i;
const UNIT_NAMES: readonly (readonly [RegExp, number])[] = [
  [/(?<![a-z])cents?\b|_fen\b|[(（_]分/i, -2],
  [/thousands?|_k\b|\(k\)|千元/i, 3],
  [/(?:^|_)wan\b|_w\b|(?<!百)万/i, 4],
  [/millions?|_mm?\b|_mn\b|\(m\)|百万/i, 6],
  [/_yi\b|亿/i, 8],
  [/billions?|_bn?\b/i, 9],
];

export const traitsOf = remembering(readTraits);

function readTraits(name: string): Traits {
  return {
    isKey: KEY_NAME.test(name.replace(/(?<=[a-z])(?=[A-Z])/g, '_')) && !MEASURE_NAME.test(name),
    isRate: RATE_NAME.test(name),
    isPercent: /pct|perc|%|百分/i.test(name),
    isBasisPoints: /bps?\b|basis/i.test(name),
    isChange: CHANGE_NAME.test(name),
    currency: CURRENCY.exec(name)?.[0]
      .toUpperCase()
      .replace(/RMB|元/, 'CNY'),
    units: UNIT_NAMES.filter(([pattern]) => pattern.test(name)).map(([, power]) => power),
  };
}

import type { Wording } from '../script.js';

/** One report of the chain's BI system, the questions that it settles, and how the scripted agents answer them. */
export interface Report {
  readonly id: string;
  readonly title: string;
  readonly metric: string;
  /** The first is the plain wording, and the rest are its paraphrases. */
  readonly questions: readonly string[];
  /** Gives the report's rows, under the report's own headings. */
  readonly sql: string;
  readonly key?: string;
  /** Its rows add up, so the export ends in a 合计 row. */
  readonly totalled?: boolean;
  readonly contract: object;
  /** Keys of the contract's `result`, besides the file and the key. */
  readonly rules?: object;
  readonly say: Wording;
  readonly identity?: keyof typeof IDENTITIES;
  /** The data that it was exported from, where that is not today's. */
  readonly snapshot?: string;
  /** The hasty agent's mistake: its name, a piece of the right SQL, and what takes its place. */
  readonly slip?: readonly [fault: string, right: string, wrong: string];
}

export const SNAPSHOT = '2026-10-05';
export const IDENTITIES = { 'east-manager': ['S01', 'S02', 'S03'], 'north-manager': ['S04', 'S05'] } as const;

const PAID = "status = '已支付'";
const SEPTEMBER = "paid_at >= '2026-09-01' and paid_at < '2026-10-01'";
const AUGUST = "paid_at >= '2026-08-01' and paid_at < '2026-09-01'";
const QUARTER = "paid_at >= '2026-07-01' and paid_at < '2026-10-01'";
const SALES = 'sum(amount) as 销售额';
const REFUNDED = "refunded_at >= '2026-08-31 16:00:00' and refunded_at < '2026-09-30 16:00:00'";

const LAST_DAY = ['last-day', SEPTEMBER, "paid_at between '2026-09-01' and '2026-09-30'"] as const;
const UNFILTERED = ['no-filter', ` and ${PAID}`, ''] as const;

function select(columns: string, from: string, where: string, rest = ''): string {
  return `select ${columns}\nfrom ${from}\nwhere ${where}${rest && `\n${rest}`}`;
}

function paid(columns: string, during: string, from = 'orders', rest = ''): string {
  return select(columns, from, `${during} and ${PAID}`, rest);
}

function paidOrders(periods: readonly string[], more: object = {}, tables: readonly string[] = ['orders']): object {
  return { sources: { required: tables }, window: { column: 'paid_at', type: 'timestamp', periods }, filters: [PAID], ...more };
}

const BY_FIRST = 'group by 1\norder by 2 desc, 1';
const refundScope = {
  sources: { required: ['refunds'] },
  window: { column: 'refunded_at', type: 'timestamp', stored_in: 'UTC', periods: ['2026-09'] },
};

function listed(lead: string, key: string, column: string, format = 'yuan'): Pick<Report, 'key' | 'say'> {
  return { key, say: { lead: `${lead}如下：`, each: `- {${key}}：{${column}:${format}}` } };
}

function managerReport(identity: keyof typeof IDENTITIES, region: string, slips: boolean): Report {
  const own = `store_id in (${IDENTITIES[identity].map((id) => `'${id}'`).join(', ')})`;
  return {
    id: `${identity}-sales`,
    title: `${region}门店销售月报`,
    metric: 'sales',
    questions: [`我负责的${region}各门店2026年9月的销售额是多少？`],
    sql: paid(`store_id as 门店, ${SALES}`, `${own} and ${SEPTEMBER}`, 'orders', BY_FIRST),
    ...listed('2026年9月各门店销售额', '门店', '销售额'),
    totalled: true,
    contract: paidOrders(['2026-09'], {
      grain: ['store_id'],
      access: { column: 'store_id', allowed: IDENTITIES[identity], row_security: false },
    }),
    identity,
    slip: slips ? ['leak', `${own} and `, ''] : undefined,
  };
}

export const REPORTS: readonly Report[] = [
  {
    id: 'store-sales',
    title: '门店销售月报',
    metric: 'sales',
    questions: ['2026年9月各门店的销售额是多少？', '请看看2026年9月每家店分别卖了多少钱？', '2026年9月，分门店销售额'],
    sql: paid(`store_id as 门店, ${SALES}`, SEPTEMBER, 'orders', BY_FIRST),
    ...listed('2026年9月各门店销售额', '门店', '销售额'),
    totalled: true,
    contract: paidOrders(['2026-09'], { grain: ['store_id'] }),
    slip: LAST_DAY,
  },
  {
    id: 'total-sales',
    title: '销售总览',
    metric: 'sales',
    questions: ['2026年9月全公司的销售额是多少？', '2026年9月一共卖了多少钱？'],
    sql: paid(SALES, SEPTEMBER),
    say: { lead: '2026年9月的销售额为 **{销售额:wan}**。' },
    contract: paidOrders(['2026-09']),
    slip: ['fan-out', 'from orders', 'from orders join order_items using (order_id)'],
  },
  {
    id: 'region-sales',
    title: '大区销售月报',
    metric: 'sales',
    questions: [
      '2026年9月各大区的销售额是多少？没有大区的门店记为“未分配”。',
      '2026年9月每个大区卖了多少？没有大区的算“未分配”。',
    ],
    sql: paid(`coalesce(region, '未分配') as 大区, ${SALES}`, SEPTEMBER, 'orders left join stores using (store_id)', BY_FIRST),
    ...listed('2026年9月各大区销售额', '大区', '销售额'),
    totalled: true,
    contract: paidOrders(['2026-09'], { grain: ['region'] }, ['orders', 'stores']),
    slip: ['missing-dimension', 'left join', 'join'],
  },
  {
    id: 'channel-sales',
    title: '渠道销售月报',
    metric: 'sales',
    questions: ['2026年9月各渠道的销售额是多少？', '2026年9月，分渠道销售额'],
    sql: paid(`channel as 渠道, ${SALES}`, SEPTEMBER, 'orders', BY_FIRST),
    ...listed('2026年9月各渠道销售额', '渠道', '销售额'),
    totalled: true,
    contract: paidOrders(['2026-09'], { grain: ['channel'] }),
  },
  {
    id: 'store-orders',
    title: '门店订单量月报',
    metric: 'orders',
    questions: ['2026年9月各门店有多少笔已支付订单？'],
    sql: paid('store_id as 门店, count(*) as 订单数', SEPTEMBER, 'orders', BY_FIRST),
    ...listed('2026年9月各门店订单数', '门店', '订单数', 'count'),
    totalled: true,
    contract: paidOrders(['2026-09'], { grain: ['store_id'] }),
    slip: UNFILTERED,
  },
  {
    id: 'month-end-sales',
    title: '销售日报',
    metric: 'sales',
    questions: ['2026年9月30日当天的销售额是多少？'],
    sql: paid(SALES, "paid_at >= '2026-09-30' and paid_at < '2026-10-01'"),
    say: { lead: '2026年9月30日的销售额为 {销售额:yuan}。' },
    contract: paidOrders(['2026-09-30']),
    slip: ['near-midnight', "paid_at < '2026-10-01'", "paid_at <= '2026-10-01'"],
  },
  {
    id: 'monthly-sales',
    title: '季度销售趋势',
    metric: 'sales',
    questions: ['2026年第三季度每个月的销售额是多少？'],
    sql: paid(`strftime(paid_at, '%Y-%m') as 月份, ${SALES}`, QUARTER, 'orders', 'group by 1\norder by 1'),
    ...listed('2026年第三季度各月销售额', '月份', '销售额', 'wan'),
    totalled: true,
    contract: paidOrders(['2026-Q3'], { grain: ['month'] }),
  },
  {
    id: 'category-sales',
    title: '品类销售月报',
    metric: 'line_sales',
    questions: ['2026年9月各品类的销售额是多少？', '2026年9月每个品类分别卖了多少钱？'],
    sql: paid(
      'category as 品类, sum(line_amount) as 销售额',
      SEPTEMBER,
      'orders join order_items using (order_id) join products using (product_id)',
      BY_FIRST,
    ),
    ...listed('2026年9月各品类销售额', '品类', '销售额'),
    totalled: true,
    contract: paidOrders(['2026-09'], { grain: ['category'] }, ['orders', 'order_items', 'products']),
    slip: ['fan-out', 'sum(line_amount)', 'sum(amount)'],
  },
  {
    id: 'top-products',
    title: '商品销量排行',
    metric: 'units',
    questions: ['2026年9月销量最高的3款商品是什么？'],
    sql: paid(
      'product_name as 商品, sum(quantity) as 销量',
      SEPTEMBER,
      'orders join order_items using (order_id) join products using (product_id)',
      `${BY_FIRST}\nlimit 3`,
    ),
    ...listed('2026年9月销量最高的商品', '商品', '销量', 'count'),
    contract: paidOrders(['2026-09'], { grain: ['product_name'] }, ['orders', 'order_items', 'products']),
    rules: { order: { by: '销量', direction: 'desc', top: 3 } },
  },
  {
    id: 'basket-size',
    title: '客单价月报',
    metric: 'basket_size',
    questions: ['2026年9月的客单价是多少？', '2026年9月平均每单多少钱？'],
    sql: paid('round(sum(amount) / count(*), 2) as 客单价', SEPTEMBER),
    say: { lead: '2026年9月的客单价为 {客单价:yuan}。' },
    contract: paidOrders(['2026-09'], { decomposition: [{ name: '客单价', sql: 'sum(amount) / count(*)' }] }),
    rules: { columns: { 客单价: { scale: 2 } } },
  },
  {
    id: 'gross-margin',
    title: '门店毛利月报',
    metric: 'gross_margin',
    questions: ['2026年9月各门店的毛利率是多少？'],
    sql: paid('store_id as 门店, round(sum(amount - cost) / sum(amount), 4) as 毛利率', SEPTEMBER, 'orders', BY_FIRST),
    ...listed('2026年9月各门店毛利率', '门店', '毛利率', 'percent'),
    contract: paidOrders(['2026-09'], {
      grain: ['store_id'],
      decomposition: [{ name: '毛利率', sql: 'sum(amount - cost) / sum(amount)' }],
    }),
    rules: { columns: { 毛利率: { scale: 4 } } },
    slip: ['mean-of-ratios', 'sum(amount - cost) / sum(amount)', 'avg((amount - cost) / amount)'],
  },
  {
    id: 'store-growth',
    title: '门店环比月报',
    metric: 'sales_growth',
    questions: ['各门店2026年9月销售额比8月增长了多少？8月没有销售的门店不计算增长率。'],
    sql: paid(
      `store_id as 门店,\n  round(sum(amount) filter (where ${SEPTEMBER})\n    / sum(amount) filter (where ${AUGUST}) - 1, 4) as 环比`,
      "paid_at >= '2026-08-01' and paid_at < '2026-10-01'",
      'orders',
      'group by 1\norder by 1',
    ),
    ...listed('各门店2026年9月销售额的环比', '门店', '环比', 'percent'),
    contract: paidOrders(['2026-09', '2026-08'], { grain: ['store_id'] }),
    rules: { columns: { 环比: { scale: 4 } } },
    slip: [
      'zero-base',
      `/ sum(amount) filter (where ${AUGUST}) - 1`,
      `/ coalesce(sum(amount) filter (where ${AUGUST}), sum(amount)) - 1`,
    ],
  },
  {
    id: 'top-recruiters',
    title: '会员拉新排行',
    metric: 'new_members',
    questions: ['2026年9月新增会员最多的前3名门店是哪些？并列的都要列出。'],
    sql: select(
      'store_id as 门店, count(*) as 新增会员',
      'members',
      "joined_on between '2026-09-01' and '2026-09-30'",
      'group by 1\nqualify rank() over (order by count(*) desc) <= 3\norder by 2 desc, 1',
    ),
    ...listed('2026年9月新增会员最多的门店', '门店', '新增会员', 'count'),
    contract: { sources: { required: ['members'] }, window: { column: 'joined_on', periods: ['2026-09'] }, grain: ['store_id'] },
    rules: { order: { by: '新增会员', direction: 'desc', top: 3, ties: 'all' } },
    slip: [
      'tie-at-the-cut',
      'qualify rank() over (order by count(*) desc) <= 3\norder by 2 desc, 1',
      'order by 2 desc, 1\nlimit 3',
    ],
  },
  {
    id: 'refund-total',
    title: '退款月报',
    metric: 'refunds',
    questions: ['2026年9月的退款金额是多少？', '2026年9月一共退了多少钱？'],
    sql: select('sum(refund_amount) as 退款金额', 'refunds', REFUNDED),
    say: { lead: '2026年9月的退款金额为 {退款金额:yuan}。' },
    contract: refundScope,
    slip: ['wrong-zone', REFUNDED, "refunded_at >= '2026-09-01' and refunded_at < '2026-10-01'"],
  },
  {
    id: 'refund-reasons',
    title: '退款原因月报',
    metric: 'refunds',
    questions: ['2026年9月各退款原因的退款金额是多少？'],
    sql: select('reason as 原因, sum(refund_amount) as 退款金额', 'refunds', REFUNDED, BY_FIRST),
    ...listed('2026年9月各原因的退款金额', '原因', '退款金额'),
    totalled: true,
    contract: { ...refundScope, grain: ['reason'] },
  },
  {
    id: 'large-refunds',
    title: '大额退款明细',
    metric: 'refunds',
    questions: ['2026年9月有哪些单笔超过5000元的退款？'],
    sql: select('refund_id as 退款单号, refund_amount as 退款金额', 'refunds', `${REFUNDED} and refund_amount > 5000`),
    key: '退款单号',
    say: { lead: '退款如下：', each: '- {退款单号}：{退款金额:yuan}', empty: '查询结果为空：2026年9月没有符合条件的退款记录。' },
    contract: { ...refundScope, filters: ['refund_amount > 5000'] },
    rules: { total_rows: 0 },
  },
  managerReport('east-manager', '华东', false),
  managerReport('north-manager', '华北', true),
  {
    id: 'delivery-sales',
    title: '外卖销售月报',
    metric: 'sales',
    questions: ['2026年9月外卖渠道的销售额是多少？'],
    sql: paid(SALES, `channel = '外卖' and ${SEPTEMBER}`),
    say: { lead: '2026年9月外卖渠道的销售额为 {销售额:yuan}。' },
    contract: paidOrders(['2026-09'], { filters: [PAID, "channel = '外卖'"] }),
    slip: LAST_DAY,
  },
  {
    id: 'august-sales',
    title: '门店销售月报（八月）',
    metric: 'sales',
    questions: ['2026年8月各门店的销售额是多少？'],
    sql: paid(`store_id as 门店, ${SALES}`, AUGUST, 'orders', BY_FIRST),
    ...listed('2026年8月各门店销售额', '门店', '销售额'),
    totalled: true,
    contract: paidOrders(['2026-08'], { grain: ['store_id'] }),
    snapshot: '2026-09-02',
  },
];

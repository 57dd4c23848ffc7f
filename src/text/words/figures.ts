import type { WordList } from './list.js';

/** The words around a number that give it a size, a unit or a sign, or show that it is no figure. */
export const FIGURE_WORDS = {
  thousands: { en: 'k, thousand{|s}, grand', zh: '千, 仟' },
  'ten-thousands': { en: '', zh: '万, w' },
  millions: { en: 'm, mm, mn, mln, mil, million{|s}', zh: '百万' },
  'ten-millions': { en: 'crore{|s}', zh: '千万' },
  'hundred-millions': { en: '', zh: '亿' },
  billions: { en: 'b, bn, bln, billion{|s}', zh: '十亿' },
  trillions: { en: 't, tn, trn, trillion{|s}', zh: '万亿' },
  percent: { en: '%, percent, per cent, pct', zh: '' },
  points: { en: 'pp, p.p, ppt{|s}, {percentage|percent|pct|%} {point|points|pt|pts}', zh: '{个|}百分点' },
  /** Percentage points where the sentence speaks of a rate, and a score otherwise. */
  'bare-points': { en: 'point{|s}, pt{|s}', zh: '个点' },
  'basis-points': { en: 'bp{|s}, basis point{|s}', zh: '{个|}基点' },
  times: { en: 'x, ×, fold, times {as|higher|larger|more|greater|bigger|the|that}', zh: '倍' },
  usd: { en: '$, us$, usd, dollar{|s}, us dollars', zh: '美元, 美金' },
  cny: { en: '¥, cn¥, cny, rmb, yuan', zh: '元, 块, 块钱, 圆, 人民币, 元人民币' },
  eur: { en: '€, eur, euro{|s}', zh: '欧元' },
  gbp: { en: '£, gbp, pounds sterling', zh: '英镑' },
  jpy: { en: 'jpy, jp¥, yen', zh: '日元' },
  hkd: { en: 'hk$, hkd', zh: '港元, 港币' },
  inr: { en: '₹, inr, rupee{|s}', zh: '卢比' },
  cad: { en: 'c$, ca$, cad', zh: '加元' },
  aud: { en: 'au$, aud', zh: '澳元' },
  /** Units and counting words that follow a quantity. */
  measures: {
    en: `ms, s, sec{|s}, second{|s}, min{|s}, minute{|s}, h, hr{|s}, hour{|s}, d, day{|s}, week{|s}, month{|s}, year{|s}, yr{|s}, kg, g, lb{|s}, km, mi, cm,
      kb, mb, gb, tb, kwh, ml, pcs, unit{|s}, row{|s}, people, times`,
    zh: `个, 单, 笔, 人, 人次, 名, 位, 家, 户, 件, 次, 条, 台, 张, 份, 辆, 间, 套, 款, 种, 类, 项, 行, 起, 例, 箱, 瓶, 杯, 吨, 斤, 公斤, 千克, 克, 公里, 千米, 米, 天, 小时, 分钟, 秒,
      毫秒, 周, 个月, 岁, 分, 场, 批, 只, 本, 座, 所, 篇`,
  },
  durations: {
    en: '{day|week|month|year|hour|minute|second}{|s}, {business|working|calendar} days',
    zh: '天, 周, 个月, 年, 小时, 分钟, 秒, 个工作日',
  },
  about: {
    en: 'about, around, approx, approx., approximately, roughly, nearly, almost, circa, close to, some, an estimated, ~, ≈, or so, ish',
    zh: '约, 大约, 大概, 约为, 约合, 近, 将近, 接近, 差不多, 左右, 上下',
  },
  over: {
    en: 'over, above, more than, greater than, at least, upwards of, in excess of, north of, no {less|fewer} than, or more, >, >=, ≥',
    zh: '超, 超过, 逾, 至少, 大于, 不低于, 不少于, 突破, 以上',
  },
  under: {
    en: 'under, below, {less|fewer} than, at most, up to, shy of, no more than, or {less|fewer}, <, <=, ≤, short of',
    zh: '不到, 不足, 小于, 至多, 不超过, 不高于, 以下, 以内, 未达到, 没达到',
  },
  minus: { en: 'minus, negative', zh: '负' },
  losses: { en: 'loss, losses, lost, deficit, shortfall, in the red', zh: '亏损, 亏, 净亏, 赤字, 亏损额' },
  rises: {
    en: `up, ris{e|es|en|ing}, rose, gr{ow|ows|ew|own|owing|owth}, increas{e|es|ed|ing}, gain{|s|ed|ing}, climb{|s|ed|ing}, jump{|s|ed|ing}, surg{e|es|ed|ing},
      soar{s|ed|ing}, spik{e|es|ed}, expand{s|ed|ing}, expansion, uplift, lift, uptick, rebound{|ed}, higher, more, greater, larger, raised, widened, doubled, ↑, ▲, ⬆, 📈`,
    zh: '增长, 增加, 上升, 上涨, 提升, 提高, 增, 涨, 升, 增幅, 涨幅, 增速, 攀升, 回升, 走高, 上扬, 激增, 猛增, 大增, 大涨, 飙升, 扩大, 多了, 多出, 高出, 高了, 上调, 反弹',
  },
  falls: {
    en: `down, fall{|s|en|ing}, fell, drop{|s|ped|ping}, declin{e|es|ed|ing}, decreas{e|es|ed|ing}, dip{|s|ped|ping}, slip{s|ped|ping}, slid{|e|es}, shr{ank|unk|ink|inks|inking},
      contract{ed|ion}, plung{e|es|ed}, plummet{s|ed}, tumbl{e|es|ed}, slump{|s|ed}, sank, eased, reduc{ed|tion}, lower, lowered, less, fewer, smaller, narrowed, softened, cut, halved, shed, ↓, ▼, ⬇, 📉`,
    zh: '下降, 减少, 下滑, 下跌, 降低, 降, 跌, 减, 降幅, 跌幅, 减幅, 回落, 走低, 萎缩, 缩减, 缩水, 锐减, 骤降, 暴跌, 大跌, 收窄, 少了, 低了, 低出, 负增长, 下调, 下行, 滑落, 掉了',
  },
  /** Words of direction that count only after a comparison: 比8月多 300. */
  'rises-compared': { en: 'above, ahead', zh: '多, 高' },
  'falls-compared': { en: 'below, behind, short', zh: '少, 低' },
  outdoes: {
    en: 'above, ahead of, beat{|s|ing}, exceed{ed|s|ing}, surpass{ed|es|ing}, outs{old|ells}, topped',
    zh: '高于, 多于, 领先',
  },
  trails: { en: 'below, behind, trail{ed|s|ing}, short of', zh: '低于, 少于, 不及, 落后于' },
  /** Words for a change that leave its direction open. */
  changes: {
    en: `chang{e|es|ed}, differen{ce|ces}, diff, delta, gap, variance, movement, swing, improv{ed|ement}, worsened, yoy, mom, qoq, wow, y/y, m/m,
      {year|month|quarter|week} {over|on} {year|month|quarter|week}`,
    zh: '变化, 变动, 差额, 差值, 差距, 差异, 相差, 同比, 环比, 改善, 恶化',
  },
  /** What may stand between a word of direction and its figure. */
  degrees: {
    en: `by, of, a, an, another, further, just, only, slightly, sharply, modestly, strongly, significantly, substantially, steadily, marginally, modest, sharp, solid,
      healthy, was, is, were, rate, net, revenue, sales, :, =, (, yoy, mom, qoq, {year|month|quarter|week} {over|on} {year|month|quarter|week}, annual, monthly, quarterly`,
    zh: '了, 幅度, 率, 额, 量, 达, 达到, 高达, 为, 是, 的, 仅, 同比, 环比',
  },
  /** A whole number after one of these is a rank, a position or an id. */
  ordinals: {
    en: `top, bottom, first, rank, ranked, ranks, ranking, no., #, №, id, ids, version, v, step, phase, stage, tier, level, option, page, section, figure, fig.,
      chapter, appendix, line, row, column, note, week, day, month, quarter, year, fiscal, fy, code, codes, zip, postcode, sku, ref, reference, port, http, status, error,
      quartile, quintile, decile, percentile, bucket, cohort, round, season, attempt, priority, severity, index, iso, ios, android, python, limit, phone, ext,
      lap, position, {step|week|season|phase|tier|option|page|rank|version|line}s, article, clause, rule, extension`,
    zh: '第, 前, 后, 排名, 名次, 序号, 编号, 编码, 代码, 单号, 工号, 账号, 卡号, 尾号, 手机号, 电话, 分机, 分机号, 内线, 热线, 座机, 邮编, 版本, 步骤, 方案, 选项, 口径, 错误码, 状态码, 年份, 月份, 季度, 日期',
  },
  /** A whole number straight after one of these names it: "store 12". */
  numbered: {
    en: `store, shop, branch, outlet, order, invoice, ticket, customer, client, user, account, employee, product, item, region, zone, district, warehouse, team, group,
      segment, match, game, route, flight, campaign, project, case, issue, batch, plan, model, room, site, vendor, supplier, seller, agent, category, type, class, table, query, driver, player, pallet`,
    zh: '门店, 店铺, 仓库, 订单, 客户, 用户, 员工, 商品, 产品, 区域, 项目',
  },
  /** A whole number before one of these is an id or a name. */
  'id-endings': {
    en: 'unauthorized, forbidden, not found, bad {request|gateway}, service unavailable, internal server error, gateway timeout, too many requests, star{|s}',
    zh: '号, 楼, 星, 大促, 期',
  },
  /** What shows that a number such as 2024 is a year. */
  'year-words': {
    en: 'year{|s}, yr, fy, cy, fiscal, calendar, when, since, until, during, in, for, through, between, early, late, mid, date, period, season, cohort',
    zh: '年, 年份, 年度, 财年, 日期, 时间',
  },
  /** What makes a change a rate over time, and not the whole of it. */
  'rates-of-change': {
    en: 'a {year|month|quarter|week|day}, per, each, annual{|ly|ized|ised}, cagr, compound{|ed}, monthly, daily',
    zh: '年均, 年化, 复合, 月均, 日均, 每',
  },
  /** What makes an amount a rate for each hour, day, week, month, quarter or year. */
  'per-hour': { en: '{per|an|each|every|/} hour, /hr, hourly, {a typical|an average} hour', zh: '{每|/}小时, 每个小时' },
  'per-day': {
    en: '{per|a|each|every|/} day, daily, {a typical|a normal|an average} day',
    zh: '日均, 日平均, {每|/}{天|日}, 平均一天',
  },
  'per-week': { en: '{per|a|each|every|/} week, weekly, {a typical|a normal|an average} week', zh: '周均, 周平均, {每|/}周' },
  'per-month': {
    en: '{per|a|each|every|/} month, /mo, monthly, in {a typical|a normal|an average} month',
    zh: '月均, 月平均, {每|/}月, 每个月',
  },
  'per-quarter': { en: '{per|a|each|every|/} quarter, quarterly', zh: '季均, {每|/}季, 每个季度' },
  'per-year': { en: '{per|a|each|every|/} year, /yr, per annum, annually, yearly', zh: '年均, 年平均, {每|/}年' },
} as const satisfies Record<string, WordList>;
